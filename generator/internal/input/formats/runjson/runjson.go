package runjson

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/loosejson"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// Reader reads this program's own format: one run, or a list of them.
var Reader = reader.Reader{
	Name:    "run.json",
	Form:    reader.RunJSON,
	Markers: []string{"total_tps", "measurements"},
	KnowsObject: func(doc reader.Field) bool {
		cells, runs := doc.At("measurements"), doc.At("runs")
		if doc.At("schema").Is(loosejson.Number) {
			return hasResults(doc) || hasResults(runs.First()) || string(runs.Raw()) == "[]" || doc.Has("model", "tool")
		}
		return cells.First().Has("phase", "total_tps") && onlyRunKeys(doc)
	},
	ReadObject: func(s *reader.Source, doc reader.Field) {
		doc.Need("schema")
		if !doc.Has("runs") {
			readRun(s, doc)
			return
		}
		checkSchema(doc)
		s.Skip("a list of runs with no run in it")
		for item := range doc.At("runs").List() {
			readRun(s, item)
		}
	},
}

func hasResults(r reader.Field) bool { return r.At("measurements", "failed_attempts").Exists() }

// onlyRunKeys tells a run that lacks its schema from another program's list of measurements.
func onlyRunKeys(doc reader.Field) bool {
	fields := jsonFields(reflect.TypeFor[run.Run]())
	for key := range doc.Fields() {
		if fields[strings.ToLower(key)] == nil {
			return false
		}
	}
	return true
}

func checkSchema(doc reader.Field) {
	switch schema := doc.At("schema"); {
	case schema.AsCount() > run.Schema:
		doc.Src.Fail(schema.Offset(),
			fmt.Sprintf("the file has schema %d, and this version of benchsite reads schema %d", schema.AsCount(), run.Schema),
			"upgrade benchsite")
	case schema.Exists() && schema.AsCount() < 1:
		schema.Wrong("1")
	}
}

func readRun(s *reader.Source, doc reader.Field) {
	checkSchema(doc)
	if !doc.At("failed_attempts").Exists() {
		doc.Need("measurements")
	}
	var r run.Run
	decode(doc, reflect.ValueOf(&r).Elem())
	r.Resume = run.Resume{}
	if s.Fault == nil {
		s.AddVerbatim(reader.Record{Run: r, Scored: len(r.Scores) > 0, Setup: reader.SetupOf(&r, r.ID, r.Label, r.Variant, fmt.Sprint(r.Settings))})
	}
}

// check holds a value that decode has filled to the rules that its type cannot state.
func check(f reader.Field, value any) {
	switch v := value.(type) {
	case *run.Run:
		checkRunFacts(f, v)
	case *run.Attempt:
		f.Need("reason")
	case *run.Measurement:
		checkMeasurement(f, v)
	case *run.Phase:
		oneOf(f, *v, run.Phases)
	case *run.Status:
		oneOf(f, *v, run.Statuses)
	case *run.Arrivals:
		oneOf(f, *v, run.AllArrivals)
	case *run.Cache:
		oneOf(f, *v, []run.Cache{run.Warm, run.Cold})
	}
}

func checkRunFacts(f reader.Field, r *run.Run) {
	var problem *diag.Problem
	if r.Date, problem = text.Date(pasted.Clip(r.Date)); problem != nil {
		f.At("date").Wrong("a date such as 2026-01-31 or 2026-01-31T12:00:00Z")
	}
	slices.SortStableFunc(r.Settings, func(a, b run.Setting) int { return strings.Compare(a.Name, b.Name) })
	for i, s := range r.Settings {
		if s.Name == "" || i > 0 && s.Name == r.Settings[i-1].Name {
			f.At("settings").Wrong(`a list in which each setting has a "name" of its own`)
		}
	}
}

func checkMeasurement(f reader.Field, m *run.Measurement) {
	m.Test = units.ParseTest(m.Test)
	if f.Name == "repeats" {
		if len(m.Repeats) > 0 {
			f.Src.Fail(f.At("repeats").Offset(), "a repeat has repeats of its own", "list them all in the cell's one list")
		}
		return
	}
	f.Need("phase", "context")
	if m.Concurrency > 0 && m.RequestRate > 0 {
		f.Src.Fail(f.Offset(), `a measurement has both "concurrency" and "request_rate"`, "keep the one that set the load")
	}
	for i := range m.Repeats {
		if repeat := &m.Repeats[i]; repeat.Phase == "" {
			repeat.Key = m.Key
		}
	}
	if len(m.Repeats) > 0 && m.Status == "" && !m.HasResult() {
		for i := range m.Repeats {
			reader.VetCell(&m.Repeats[i])
		}
		combined := run.Combine(m.Repeats)
		m.Status, m.Reason, m.Figures, m.OwnFigures = combined.Status, combined.Reason, combined.Figures, combined.OwnFigures
	}
	if (m.Status == "" || m.Status.HasNumbers()) && !m.TotalTPS.Known() && !m.HasResult() {
		f.Src.Fail(f.Offset(), `a measurement has no "total_tps" or other figure`, `add one, or give the measurement the status "error" or "not_run"`)
	}
}

func oneOf[T ~string](f reader.Field, value T, allowed []T) {
	if !slices.Contains(allowed, value) {
		f.Wrong(fmt.Sprintf("one of %q", allowed))
	}
}
