package generator_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"benchsite/generator"
	"benchsite/generator/internal/input/formats"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
)

const schemaFile = "../docs/run.schema.json"

// formatFixtures returns a small result file of each format.
func formatFixtures(t *testing.T) []string {
	t.Helper()
	names, err := filepath.Glob("internal/input/formats/readtest/testdata/*.*")
	if err != nil || len(names) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	return names
}

func contentOf(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func exportAs(t *testing.T, name, format string) string {
	t.Helper()
	var out, messages bytes.Buffer
	opts := generator.ExportOptions{Streams: generator.Streams{Stdout: &out, Stderr: &messages}, Run: name, Format: format}
	if err := generator.Export(t.Context(), opts); err != nil {
		t.Fatalf("export of %s as %s: %v\n%s", name, format, err, &messages)
	}
	return out.String()
}

func runSchema(t *testing.T) (validate func(text string) error) {
	t.Helper()
	schema, err := jsonschema.NewCompiler().Compile(schemaFile)
	if err != nil {
		t.Fatal(err)
	}
	return func(text string) error {
		doc, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		if err != nil {
			return err
		}
		return schema.Validate(doc)
	}
}

var update = flag.Bool("update", false, "add new figures to "+schemaFile)

// addFiguresToSchema describes, before a cell's repeats, the figures that the schema lacks.
func addFiguresToSchema(t *testing.T) {
	const next = `        "repeats": {`
	schema := contentOf(t, schemaFile)
	for _, figure := range run.AllFigures {
		if m, _ := metric.Find(figure.Name); !strings.Contains(schema, `"`+m.Name+`": {`) {
			row := fmt.Sprintf(`        %q: {"$ref": "#/$defs/amount", "description": %q},`, m.Name, m.Title+".")
			schema = strings.Replace(schema, next, row+"\n"+next, 1)
		}
	}
	if err := os.WriteFile(schemaFile, []byte(schema), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestSchemaHasTheKeysOfTheTypes(t *testing.T) {
	t.Parallel()
	if *update {
		addFiguresToSchema(t)
	}
	var schema struct {
		Defs map[string]struct {
			Properties map[string]struct{ Enum []run.Status }
			Enum       []run.Phase
		} `json:"$defs"`
	}
	if err := json.Unmarshal([]byte(contentOf(t, schemaFile)), &schema); err != nil {
		t.Fatal(err)
	}
	for name, value := range map[string]any{
		"run": run.Run{}, "model": run.Model{}, "hardware": run.Hardware{}, "engine": run.Engine{}, "launch": run.Launch{}, "setting": run.Setting{},
		"tool": run.Tool{}, "method": run.Method{}, "footnote": run.Footnote{}, "fact": run.Fact{}, "cell": run.Measurement{}, "attempt": run.Attempt{},
	} {
		var want []string
		for _, field := range reflect.VisibleFields(reflect.TypeOf(value)) {
			if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" && key != "-" {
				want = append(want, key)
			}
		}
		slices.Sort(want)
		if got := slices.Sorted(maps.Keys(schema.Defs[name].Properties)); !slices.Equal(got, want) {
			t.Errorf("%s has the keys\n%q in the schema and\n%q in Go", name, got, want)
		}
	}
	if !slices.Equal(schema.Defs["phase"].Enum, run.Phases) || !slices.Equal(schema.Defs["cell"].Properties["status"].Enum, run.Statuses) {
		t.Error("the phases or the statuses differ")
	}
}

func TestExportsFitTheSchemaAndReadBack(t *testing.T) {
	t.Parallel()
	validate := runSchema(t)
	for _, name := range append(formatFixtures(t), "../results") {
		exported := exportAs(t, name, "json")
		if err := validate(exported); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		again := filepath.Join(t.TempDir(), "runs.json")
		if err := os.WriteFile(again, []byte(exported), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := exportAs(t, again, "json"); got != exported {
			t.Errorf("%s exports as\n%s\nand that as\n%s", name, exported, got)
		}
	}
}

func TestSchemaAndReaderAgree(t *testing.T) {
	t.Parallel()
	validate := runSchema(t)
	_, example, _ := strings.Cut(contentOf(t, "../docs/run-json.md"), "```json")
	example, _, _ = strings.Cut(example, "```")
	for _, tt := range []struct {
		old, edit string
		valid     bool
	}{
		{"", "", true},
		{`"total_tps": 160`, `"repeats": [{"total_tps": 160}, {"total_tps": 164}]`, true},
		{`"schema": 1`, `"schema": 2`, false},
		{`"total_tps": 160`, `"total_tps": -160`, false},
		{`"total_tps": 160,`, ``, true}, // Its TTFT is a figure too.
		{`"status": "over_capacity"`, `"duration_s": 5`, false},
		{`"context": 8192,`, ``, false},
		{`"concurrency": 4`, `"concurrency": 4, "request_rate": 2`, false},
		{`"over_capacity"`, `"full"`, false},
	} {
		text := strings.Replace(example, tt.old, tt.edit, 1)
		file, readErr := formats.Read([]byte(text))
		if schemaErr := validate(text); (schemaErr == nil) != tt.valid || (len(file.Records) == 1) != tt.valid {
			t.Errorf("with %q for %q: the schema says %v, and the reader %v", tt.edit, tt.old, schemaErr, readErr)
		}
	}
}
