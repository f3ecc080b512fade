package own

import (
	"errors"
	"fmt"
	"regexp"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
)

var emptyJSON = regexp.MustCompile(`^[\[\]{}\s]*$`)

// takeResult hands the result in a record to the built-in readers.
func (o *ruleReader) takeResult(rec record, read func([]byte) (reader.File, error)) {
	result, offset, has := rec.value(o.Result)
	if !o.wants(rec) || !has && (len(o.Fields) == 0 || !hasAll(rec, o.keyColumns(nil)[1:])) {
		return
	}
	file := reader.File{Format: o.Format, Records: []reader.Record{{
		Run: run.Run{FailedAttempts: []run.Attempt{{Reason: "no result was recorded"}}}, Fragment: true,
	}}}
	if !blank.MatchString(result) && !emptyJSON.MatchString(result) {
		var err error
		file, err = read([]byte(result))
		if problem, ok := errors.AsType[*diag.Problem](err); ok {
			o.Lose(offset, problem.What, problem.Cure)
		} else if len(file.Records) == 0 {
			o.Lose(offset, fmt.Sprintf("%q holds no result that a reader knows", o.Result), `name the field that has the tool's output, or read the record with "cells"`)
		}
	}
	for _, p := range file.Problems {
		if p.Warning {
			o.WarnOnce(offset, p.What, p.Cure)
		} else {
			o.Lose(offset, p.What, p.Cure)
		}
	}
	outer := o.Format
	o.Format = file.Format
	for _, r := range file.Records {
		o.describe(&r, rec)
		o.AddVerbatim(r)
	}
	o.Format = outer
}
