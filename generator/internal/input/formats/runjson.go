package formats

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/loosejson"
	"benchsite/generator/internal/model/run"
)

// runJSON reads this program's own format: one run, or a list of them.
var runJSON = reader{
	name:    "run.json",
	markers: []string{"total_tps", "measurements"},
	knowsObject: func(doc field) bool {
		cells, runs := doc.get("measurements"), doc.get("runs")
		if doc.get("schema").is(loosejson.Number) {
			return hasResults(doc) || hasResults(runs.first()) || string(runs.Raw()) == "[]" || doc.has("model", "tool")
		}
		return cells.first().has("phase", "total_tps") && onlyRunKeys(doc)
	},
	readObject: func(s *source, doc field) {
		doc.need("schema")
		if !doc.has("runs") {
			readRun(s, doc)
			return
		}
		checkSchema(doc)
		s.skip("a list of runs with no run in it")
		for item := range doc.get("runs").items() {
			readRun(s, item)
		}
	},
}

func hasResults(r field) bool { return r.get("measurements", "failed_attempts").Exists() }

// onlyRunKeys tells a run that lacks its schema from another program's list of measurements.
func onlyRunKeys(doc field) bool {
	fields := jsonFields(reflect.TypeFor[run.Run]())
	for key := range doc.members() {
		if fields[strings.ToLower(key)] == nil {
			return false
		}
	}
	return true
}

func checkSchema(doc field) {
	switch schema := doc.get("schema"); {
	case schema.asCount() > run.Schema:
		doc.src.fail(schema.offset(),
			fmt.Sprintf("the file has schema %d, and this version of benchsite reads schema %d", schema.asCount(), run.Schema),
			"upgrade benchsite")
	case schema.Exists() && schema.asCount() < 1:
		schema.wrong("1")
	}
}

func readRun(s *source, doc field) {
	checkSchema(doc)
	if !doc.get("failed_attempts").Exists() {
		doc.need("measurements")
	}
	var r run.Run
	decode(doc, reflect.ValueOf(&r).Elem())
	r.Resume = run.Resume{}
	if s.fault == nil {
		s.keep(Record{Run: r, Setup: setupOf(&r, r.ID, r.Label, r.Variant, fmt.Sprint(r.Settings))})
	}
}

// check holds a value that decode has filled to the rules that its type cannot state.
func check(f field, value any) {
	switch v := value.(type) {
	case *run.Run:
		checkRunFacts(f, v)
	case *run.Attempt:
		f.need("reason")
	case *run.Measurement:
		checkMeasurement(f, v)
	case *run.Phase:
		oneOf(f, *v, run.Phases)
	case *run.Status:
		oneOf(f, *v, run.Statuses)
	case *run.Cache:
		oneOf(f, *v, []run.Cache{run.Warm, run.Cold})
	}
}

func checkRunFacts(f field, r *run.Run) {
	var problem *diag.Problem
	if r.Date, problem = text.Date(clip(r.Date)); problem != nil {
		f.get("date").wrong("a date such as 2026-01-31 or 2026-01-31T12:00:00Z")
	}
	slices.SortStableFunc(r.Settings, func(a, b run.Setting) int { return strings.Compare(a.Name, b.Name) })
	for i, s := range r.Settings {
		if s.Name == "" || i > 0 && s.Name == r.Settings[i-1].Name {
			f.get("settings").wrong(`a list in which each setting has a "name" of its own`)
		}
	}
}

func checkMeasurement(f field, m *run.Measurement) {
	if f.name == "repeats" {
		if len(m.Repeats) > 0 {
			f.src.fail(f.get("repeats").offset(), "a repeat has repeats of its own", "list them all in the cell's one list")
		}
		return
	}
	f.need("phase", "context")
	if m.Concurrency > 0 && m.RequestRate > 0 {
		f.src.fail(f.offset(), `a measurement has both "concurrency" and "request_rate"`, "keep the one that set the load")
	}
	for i := range m.Repeats {
		if repeat := &m.Repeats[i]; repeat.Phase == "" {
			repeat.Key = m.Key
		}
	}
	if len(m.Repeats) > 0 && m.Status == "" && !m.TotalTPS.Known() {
		for i := range m.Repeats {
			vetCell(&m.Repeats[i])
		}
		combined := run.Combine(m.Repeats)
		m.Status, m.Reason, m.Figures = combined.Status, combined.Reason, combined.Figures
	}
	if (m.Status == "" || m.Status.HasNumbers()) && !m.TotalTPS.Known() {
		f.src.fail(f.offset(), `a measurement has no "total_tps"`, `add it, or give the measurement the status "error" or "not_run"`)
	}
}

func oneOf[T ~string](f field, value T, allowed []T) {
	if !slices.Contains(allowed, value) {
		f.wrong(fmt.Sprintf("one of %q", allowed))
	}
}
