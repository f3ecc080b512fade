package readtest

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"benchsite/generator/internal/input/formats"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

//go:embed testdata
var testdata embed.FS

// Fixture returns a file of testdata, with each old text replaced by the new one after it.
func Fixture(tb testing.TB, name string, oldNew ...string) string {
	tb.Helper()
	data, err := testdata.ReadFile("testdata/" + name)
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

// FixtureNames lists the files of testdata.
func FixtureNames(tb testing.TB) []string {
	tb.Helper()
	names, err := fs.Glob(testdata, "testdata/*.*")
	if err != nil || len(names) == 0 {
		tb.Fatalf("no fixtures: %v", err)
	}
	for i, name := range names {
		names[i] = path.Base(name)
	}
	return names
}

// MustRead reads a text that must have a record.
func MustRead(tb testing.TB, text string) reader.File {
	tb.Helper()
	file, err := formats.Read([]byte(text))
	if err != nil || len(file.Records) == 0 {
		tb.Fatalf("Read: error %v, skipped as %q", err, file.Skipped)
	}
	return file
}

// FirstRun returns the run of the first record in a text.
func FirstRun(tb testing.TB, text string) run.Run {
	tb.Helper()
	return MustRead(tb, text).Records[0].Run
}

// Brief writes a value as JSON without the quotes, which is easier to read in a table.
func Brief(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		return err.Error()
	}
	return strings.NewReplacer(`":`, "=", `,"`, " ", `"`, "").Replace(string(data[1 : len(data)-1]))
}

// CellsOf writes every cell of a file on a line.
func CellsOf(file reader.File) []string {
	var lines []string
	for _, record := range file.Records {
		for _, m := range record.Run.Measurements {
			lines = append(lines, strings.TrimPrefix(Brief(m), "phase="))
		}
	}
	return lines
}

// FactsOf writes what a run says about its model, machine, engine and tool.
func FactsOf(r run.Run) string {
	var settings []string
	for _, s := range r.Launch.Settings {
		settings = append(settings, s.Name+"="+s.Value)
	}
	return fmt.Sprintf("%s | %s | %s | %s | %s | %s", r.Date, Brief(r.Model), Brief(r.Hardware), Brief(r.Engine), strings.Join(settings, " "), Brief(r.Tool))
}

// StatusOf writes a cell's status and its reason.
func StatusOf(m run.Measurement) string {
	return strings.TrimSuffix(string(m.Status)+": "+m.Reason, ": ")
}

// Equal reports how two values differ.
func Equal[T any](tb testing.TB, got, want T) {
	tb.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		tb.Errorf("(-want +got):\n%s", diff)
	}
}

// ShapeOf writes which cells a run has.
func ShapeOf(r run.Run) string {
	var cells []string
	for _, m := range r.Measurements {
		cells = append(cells, string(m.Phase)+" "+units.Cell(m.Key)+" "+string(m.Status))
	}
	return strings.Join(cells, "; ")
}

// Outcomes writes each record's model, cells and failed attempts on a line.
func Outcomes(file reader.File) string {
	var lines []string
	for _, record := range file.Records {
		parts := []string{record.Run.Model.Name}
		for _, m := range record.Run.Measurements {
			parts = append(parts, fmt.Sprintf("%s %d %s", m.Phase, m.Context, StatusOf(m)))
		}
		for _, attempt := range record.Run.FailedAttempts {
			parts = append(parts, "attempt: "+attempt.Reason)
		}
		lines = append(lines, strings.Join(parts, "; "))
	}
	return strings.Join(lines, "\n")
}
