package formats

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"benchsite/generator/internal/model/run"
)

// fixture returns a file of testdata, with each old text replaced by the new one after it.
func fixture(tb testing.TB, name string, oldNew ...string) string {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		tb.Fatal(err)
	}
	text := strings.ReplaceAll(string(data), "\r\n", "\n")
	for i := 0; i < len(oldNew); i += 2 {
		if !strings.Contains(text, oldNew[i]) {
			tb.Fatalf("%s has no %q", name, oldNew[i])
		}
		text = strings.Replace(text, oldNew[i], oldNew[i+1], 1)
	}
	return text
}

func fixtureNames(tb testing.TB) []string {
	tb.Helper()
	names, err := filepath.Glob("testdata/*.*")
	if err != nil || len(names) == 0 {
		tb.Fatalf("no fixtures: %v", err)
	}
	for i, name := range names {
		names[i] = filepath.Base(name)
	}
	return names
}

func mustRead(tb testing.TB, text string) File {
	tb.Helper()
	file, err := Read([]byte(text))
	if err != nil || len(file.Records) == 0 {
		tb.Fatalf("Read: error %v, skipped as %q", err, file.Skipped)
	}
	return file
}

func firstRun(tb testing.TB, text string) run.Run {
	tb.Helper()
	return mustRead(tb, text).Records[0].Run
}

// brief writes a value as JSON without the quotes, which is easier to read in a table.
func brief(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		return err.Error()
	}
	return strings.NewReplacer(`":`, "=", `,"`, " ", `"`, "").Replace(string(data[1 : len(data)-1]))
}

// cellsOf writes every cell of a file on a line.
func cellsOf(file File) []string {
	var lines []string
	for _, record := range file.Records {
		for _, m := range record.Run.Measurements {
			lines = append(lines, strings.TrimPrefix(brief(m), "phase="))
		}
	}
	return lines
}

// factsOf writes what a run says about its model, machine, engine and tool.
func factsOf(r run.Run) string {
	var settings []string
	for _, s := range r.Launch.Settings {
		settings = append(settings, s.Name+"="+s.Value)
	}
	return fmt.Sprintf("%s | %s | %s | %s | %s | %s", r.Date, brief(r.Model), brief(r.Hardware), brief(r.Engine), strings.Join(settings, " "), brief(r.Tool))
}

func statusOf(m run.Measurement) string {
	return strings.TrimSuffix(string(m.Status)+": "+m.Reason, ": ")
}

func equal[T any](tb testing.TB, got, want T) {
	tb.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		tb.Errorf("(-want +got):\n%s", diff)
	}
}
