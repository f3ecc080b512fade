package own

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// A Cell gives the keys of a measurement, as run.json names them, each a
// value or a template such as "{prompt_tps}".
type Cell map[string]string

// The keys of a cell's own figures and of its own "where" begin so.
const figurePrefix, wherePrefix = "figures.", "where."

// under returns the entries whose keys have a prefix, without it.
func (c Cell) under(prefix string) (entries map[string]string) {
	for key, value := range c {
		if name, ok := strings.CutPrefix(key, prefix); ok {
			if entries == nil {
				entries = map[string]string{}
			}
			entries[name] = value
		}
	}
	return entries
}

// leadKey matches the keys of which one is enough for a cell: a speed, a time or an own figure.
var leadKey = regexp.MustCompile(`^figures\.|_(tps|ms|s)$`)

// leads returns the entries that take such a figure from a column.
func (c Cell) leads() Cell {
	leads := maps.Clone(c)
	maps.DeleteFunc(leads, func(key, template string) bool { return !leadKey.MatchString(key) || !strings.Contains(template, "{") })
	return leads
}

// setter returns what sets a key of a cell, or nil.
func setter(key string) func(*run.Measurement, ownValue) error {
	name, isOwn := strings.CutPrefix(key, figurePrefix)
	if !isOwn {
		return ownKeys[key]
	}
	return func(m *run.Measurement, v ownValue) error {
		n, err := v.amount()
		if value, ok := n.Get(); ok {
			if m.OwnFigures == nil {
				m.OwnFigures = map[string]float64{}
			}
			m.OwnFigures[name] = value
		}
		return err
	}
}

// Amount reads a score or an own figure, which may be blank.
func Amount(spelled string) (run.Number, error) { return ownValue{text: spelled}.amount() }

func (v ownValue) amount() (run.Number, error) {
	if blank.MatchString(v.text) {
		return run.Number{}, nil
	}
	digits, negative := strings.CutPrefix(strings.TrimSpace(strings.TrimSuffix(v.text, "%")), "-")
	n, err := ownValue{digits, v.decimalMark}.number("")
	if negative {
		n = n.Times(-1)
	}
	return n, err
}

// An ownValue is the text for one key of a cell.
type ownValue struct {
	text        string
	decimalMark byte
}

// ownKeys sets each key that a cell may have. An error is worded to follow the name of a column.
var ownKeys = func() map[string]func(*run.Measurement, ownValue) error {
	keys := map[string]func(*run.Measurement, ownValue) error{
		"phase":         func(m *run.Measurement, v ownValue) error { return setChoice(&m.Phase, v, run.Phases...) },
		"status":        func(m *run.Measurement, v ownValue) error { return setChoice(&m.Status, v, run.Statuses...) },
		"cache":         func(m *run.Measurement, v ownValue) error { return setChoice(&m.Cache, v, run.Warm, run.Cold) },
		"context":       func(m *run.Measurement, v ownValue) error { return v.setLength(m, &m.Context) },
		"cached_tokens": func(m *run.Measurement, v ownValue) error { return v.setLength(m, &m.CachedTokens) },
		"output_length": func(m *run.Measurement, v ownValue) error { return v.setLength(m, &m.OutputLength) },
		"workload":      func(m *run.Measurement, v ownValue) error { m.Workload = pasted.WithoutPlaces(v.text); return nil },
		"reason":        func(m *run.Measurement, v ownValue) error { m.Reason = pasted.WithoutPlaces(v.text); return nil },
		"mean_lengths": func(m *run.Measurement, v ownValue) error {
			var answer string
			err := setChoice(&answer, v, "true", "false")
			m.MeanLengths = m.MeanLengths || answer == "true"
			return err
		},
		"concurrency": func(m *run.Measurement, v ownValue) error {
			n, err := v.number("")
			m.Concurrency = int(n.Or(0))
			if err == nil && !reader.IsCount(n.Or(0)) {
				return errors.New("is not a whole number")
			}
			return err
		},
		"request_rate": func(m *run.Measurement, v ownValue) error {
			n, err := v.number("req/s")
			m.RequestRate = n.Or(0)
			return err
		},
	}
	for _, figure := range run.AllFigures {
		stem, isTime := strings.CutSuffix(figure.Name, "_ms")
		if !isTime {
			keys[figure.Name] = setFigure(figure, figure.Tag.Get("unit"), 1)
			continue
		}
		keys[figure.Name], keys[stem+"_s"] = setFigure(figure, "ms", 1), setFigure(figure, "s", 1000)
	}
	return keys
}()

func setChoice[T ~string](into *T, v ownValue, choices ...T) error {
	if *into = T(strings.ToLower(v.text)); !slices.Contains(choices, *into) {
		return fmt.Errorf("is not one of %q", choices)
	}
	return nil
}

func setFigure(figure run.Figure, unit string, scale float64) func(*run.Measurement, ownValue) error {
	return func(m *run.Measurement, v ownValue) error {
		parts := reader.PlusMinus.Split(v.text, 2)
		if len(parts) == 2 && parts[0] != "" && strings.ContainsAny(parts[1], "0123456789") {
			deviation, err := ownValue{parts[1], v.decimalMark}.number(unit)
			if err != nil {
				return err
			}
			v.text = parts[0]
			if figure.Name == "total_tps" {
				m.TotalTPSStddev = cmp.Or(m.TotalTPSStddev, reader.NonZero(deviation))
			}
		}
		n, err := v.number(unit)
		if unit == "ms" || unit == "s" {
			n = reader.NonZero(n) // Nothing takes no time: scripts write 0 for what they did not measure.
		}
		if n.Known() {
			*figure.Field(&m.Figures) = n.Times(scale)
		}
		return err
	}
}

var speedUnit = regexp.MustCompile(`(?i)(t|toks?|tokens)/s(ec)?$|tps$`)

// number reads a value that may be followed by its key's unit, and by no other.
func (v ownValue) number(unit string) (run.Number, error) {
	digits, hasUnit := strings.CutSuffix(v.text, unit)
	if unit == "tok/s" {
		digits = speedUnit.ReplaceAllString(v.text, "")
	}
	read := text.Number
	if v.decimalMark == ',' {
		read = text.NumberWithComma
	}
	value, err := read(digits)
	if errors.Is(err, text.ErrAmbiguous) && v.decimalMark == '.' {
		value, err = read(strings.ReplaceAll(digits, ",", ""))
	}
	n := run.Of(value)
	switch {
	case errors.Is(err, text.ErrNotNumber) && unit != "":
		return n, fmt.Errorf("%w in %s", err, unit)
	case n.Or(0) < 0 || n.Or(0) > reader.MaxFigure:
		return run.Number{}, errors.New("is not a number from 0 to 1e12")
	case unit == "%" && hasUnit:
		return n.Over(run.Of(100)), err
	case unit == "%" && n.Or(0) > 1:
		return n, errors.New(`is not a share from 0 to 1; a percentage needs "%" after it`)
	}
	return n, err
}

// setLength reads a count of tokens. One with a fraction can only be a mean.
func (v ownValue) setLength(m *run.Measurement, into *int) error {
	n, err := v.number("")
	if errors.Is(err, text.ErrNotNumber) {
		if *into, err = units.ParseTokens(v.text); err == nil {
			return nil
		}
	}
	if errors.Is(err, text.ErrAmbiguous) {
		return err
	}
	if err != nil || !n.Known() || n.Or(0) > reader.MaxContext {
		return errors.New("is not a count of tokens such as 512 or 32k")
	}
	*into, m.MeanLengths = reader.MeanLength(n), m.MeanLengths || n.Or(0) != math.Trunc(n.Or(0))
	return nil
}

// CheckCells returns the first fault of an entry of cells, without a position,
// and the key that it is at. That is "" for a fault of the whole entry.
// Shared are the own figures of its rule.
func CheckCells(cell Cell, shared map[string]string) (key string, problem *diag.Problem) {
	for _, key := range slices.Sorted(maps.Keys(cell)) {
		if strings.HasPrefix(key, wherePrefix) {
			continue
		}
		set := setter(key)
		if set == nil {
			return key, &diag.Problem{What: fmt.Sprintf("a cell has no key %q", key), Cure: "use one of " + strings.Join(slices.Sorted(maps.Keys(ownKeys)), ", ")}
		}
		if len(Placeholders(cell[key])) > 0 {
			continue
		}
		if err := set(new(run.Measurement), ownValue{text: cell[key]}); err != nil {
			return key, &diag.Problem{What: fmt.Sprintf("%q %v", key, err), Cure: `correct it, or name a column in braces, as in "{column}"`}
		}
	}
	switch {
	case cell["phase"] == "":
		return "", &diag.Problem{What: `a cell has no "phase"`, Cure: `say what its speed counts: phase = "prefill", "decode" or "end_to_end"`}
	case len(cell.leads())+len(columnsOf(shared)) == 0:
		return "", &diag.Problem{What: `a cell takes its "total_tps" from no column, nor a time or a figure of your own`, Cure: `name the column of its speed, as in total_tps = "{tokens_per_second}"`}
	}
	return "", nil
}

var (
	// blank is how people and scripts write that there is no value.
	blank = regexp.MustCompile(`(?i)^(|[-–—]+|#?n/?a|nan|none|null)$`)
	// failedWord is what people write in place of the speed of a test that failed.
	failedWord = regexp.MustCompile(`(?i)^(oom|out of memory|err(or)?|fail(ed)?|crash(ed)?|time(d )?out)$`)
)

// cell makes a measurement from a record. It reports false if there is none to make.
func (o *ruleReader) cell(rec record, cell Cell) (run.Measurement, bool) {
	values := map[string]string{"context": o.Captures["context"], "output_length": o.Captures["output"]}
	if cell["request_rate"] == "" {
		values["concurrency"] = o.Captures["load"]
	}
	if cell == nil {
		return run.Measurement{}, false
	}
	leads := cell.leads()
	cell = maps.Clone(cell)
	for name, template := range o.Figures {
		cell[figurePrefix+name] = cmp.Or(cell[figurePrefix+name], template)
	}
	if len(leads) == 0 {
		leads = cell.leads()
	}
	for key, template := range cell {
		if value := o.fill(rec, template); value != "" && !strings.HasPrefix(key, wherePrefix) {
			values[key] = value
		}
	}
	if speed := values["total_tps"]; failedWord.MatchString(speed) {
		values["total_tps"], values["status"], values["reason"] = "", string(run.Error), cmp.Or(values["reason"], speed)
	}
	if !isMeasured(values, maps.Keys(leads)) && (values["status"] == "" || run.Status(values["status"]).HasNumbers()) {
		return run.Measurement{}, false
	}
	var m run.Measurement
	for _, key := range slices.Sorted(maps.Keys(values)) {
		// A cell can do without a figure, but not without what says which cell it is.
		needed := key == "context" || key == "concurrency" && values["request_rate"] == ""
		value := ownValue{text: values[key]}
		if strings.Contains(cell[key], "{") {
			value.decimalMark = rec.decimalMark()
		}
		if value.text != "" {
			if err := setter(key)(&m, value); err != nil {
				o.badValue(rec, key, cell[key], err.Error())
			}
		} else if needed && cell[key] != "" {
			o.badValue(rec, key, cell[key], isEmpty)
		}
	}
	if m.Phase == "" {
		o.badValue(rec, "phase", cell["phase"], isEmpty)
	}
	if values["context"] == "" {
		o.WarnOnce(rec.offset(), "the rule gives no context, so 0 is shown", `add "context" to its cells: a column, a length, or 0 for a short prompt`)
	}
	if m.FailedRequests.Or(0) > 0 {
		reader.Doubt(&m, units.Count(reader.MeanLength(m.FailedRequests), "request")+" failed")
	}
	m.StatedWorkload = m.Workload != "" && m.MeanLengths
	settleKey(&m)
	return m, o.Fault == nil
}

// isMeasured reports whether a record has a speed, or one of the figures that lead its cell.
func isMeasured(values map[string]string, leads iter.Seq[string]) bool {
	measured := values["total_tps"] != ""
	for key := range leads { // Scripts write 0 for a time that they did not measure.
		measured = measured || values[key] != "" && (strings.HasPrefix(key, figurePrefix) || Comparable(values[key]) != "0")
	}
	return measured
}

// fill expands a template, and gives "" if one of its columns is blank.
func (o *ruleReader) fill(rec record, template string) string {
	complete := true
	filled := expand(template, func(name string) string {
		value := o.value(rec, name)
		complete = complete && !blank.MatchString(value)
		return value
	})
	if !complete {
		return ""
	}
	return filled
}

// settleKey puts a cell's key in the form that other readers give it, so that their cells match.
func settleKey(m *run.Measurement) {
	if m.RequestRate > 0 && m.Concurrency > 0 {
		m.Conditions.AtMost, m.Concurrency = m.Concurrency, 0
	}
	if m.Phase == run.Decode && m.OutputLength > 0 && !m.MeanLengths {
		m.ReplyLength = m.OutputLength
	}
	m.Test = units.ParseTest(m.Test)
	if m.Phase != run.EndToEnd {
		m.OutputLength = 0
	}
}

const isEmpty = "is empty"

// badValue reports the column that a key's value came from. The message leaves
// the value out, as it could be a secret.
func (o *ruleReader) badValue(rec record, key, template, what string) {
	column := append(Placeholders(template), key)[0]
	_, offset, ok := rec.value(column)
	if !ok && template != "" && o.Captures[column] == "" {
		o.missing(rec, column)
		return
	}
	where := `"where"`
	if what == isEmpty {
		where = fmt.Sprintf(`where = {%q = "!"}`, column)
	}
	o.Fail(cmp.Or(offset, rec.offset()), fmt.Sprintf("%q, read as %s, %s", column, key, what),
		"correct it, leave the record out with "+where+", or use another of "+ColumnsNear(column, rec.columns()))
}
