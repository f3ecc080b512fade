package own

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
)

// A speedless is a record that lacks the column from which a cell takes its speed.
type speedless struct {
	record
	cell Cell
}

// noteColumns keeps what [ruleReader.reportSpeedless] needs of a record that the rule wants.
func (o *ruleReader) noteColumns(rec record, cell Cell, gaveCell bool) {
	const sampled = 50 // cells
	switch {
	case gaveCell && (o.CellCount < sampled || len(o.usual) == 0):
		for _, column := range rec.columns() {
			o.usual[column] = true
		}
	case !gaveCell && cell != nil && !hasAll(rec, o.leadColumns(cell)) && len(o.speedless) < reader.MaxRows:
		o.speedless = append(o.speedless, speedless{rec, cell})
	}
}

func hasAll(rec record, columns []string) bool {
	return !slices.ContainsFunc(columns, func(column string) bool { _, _, ok := rec.value(column); return !ok })
}

// keyColumns lists the columns that a cell needs besides its figures.
func (o *ruleReader) keyColumns(cell Cell) []string {
	key := maps.Clone(cell)
	maps.DeleteFunc(key, func(name, _ string) bool {
		return !slices.Contains([]string{"phase", "context", "concurrency", "request_rate", "workload"}, name)
	})
	figures := columnsOf(o.Figures)
	return slices.DeleteFunc(o.columnsFor(key), func(column string) bool {
		return slices.Contains(figures, column) || slices.Contains(o.Scores, column) || slices.Contains(o.Optional, column)
	})
}

// reportSpeedless tells records whose speed has another name, which are lost,
// from those that are about something else.
func (o *ruleReader) reportSpeedless() {
	for _, rec := range o.speedless {
		speed, key := o.leadColumns(rec.cell)[0], o.keyColumns(rec.cell)
		_, isObject := rec.record.(jsonObject)
		// Such an object stands among the results, says which cell it is, and gives no rule a speed.
		misfit := isObject && len(key) > 0 && hasAll(rec, key) && !slices.ContainsFunc(o.allSpeeds, func(column string) bool { return hasAll(rec, []string{column}) })
		renamed := slices.IndexFunc(rec.columns(), func(column string) bool {
			if o.usual[column] || slices.Contains(o.named, column) || !misfit && !pasted.SpeedName.MatchString(column) {
				return false
			}
			value, _, _ := rec.value(column)
			return isFigure(value)
		})
		if renamed >= 0 {
			o.Lose(rec.offset(), fmt.Sprintf("this record has %q and no %q", pasted.Clip(rec.columns()[renamed]), speed),
				`rename it, read it with another entry of "cells", or leave the record out with "where"`)
		} else if misfit {
			o.Warn(rec.offset(), fmt.Sprintf("this record has no %q, so it gives no cell", speed), `to show a failure, give the cell a "status"`)
		}
	}
}

// isFigure reports whether a value is a number, with or without a unit.
func isFigure(value string) bool { return leadingFigure.MatchString(value) }

var leadingFigure = regexp.MustCompile(`^["']?\d[\d.,]*($|[\s"'±k]|t\w*/s)`)

// isNameless reports a row that is blank where others name their run. That may be
// a spreadsheet's merged cell or mean "none", and a wrong guess would mix two runs.
func (o *ruleReader) isNameless(r tableRow) bool {
	for _, column := range r.names {
		if value, offset, _ := r.value(column); value == "" {
			o.Lose(offset, fmt.Sprintf("%q names the run and is empty here", column), `fill it in on every row, as a spreadsheet saves a merged cell only once; write "-" for none`)
			return true
		}
	}
	return false
}
