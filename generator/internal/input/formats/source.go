package formats

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"iter"
	"slices"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// Cures that several problems share.
const (
	cureRestore = "restore the file as the tool wrote it, or run the benchmark again"
	cureCut     = "copy the whole file again, or run the benchmark again"
	cureShrink  = "save the result without per-request details, or move the file out of the results"
	cureSplit   = "split the results into several files"
)

// maxProblems keeps a thoroughly damaged file from flooding the terminal.
const maxProblems = 20

// A source is the text of one file and what has been read from it so far.
type source struct {
	text []byte
	file File
	// format is the name of what is being read, and offset where that starts.
	format string
	offset int
	cells  int
	// growing holds, by setup, the record that further rows would join.
	growing map[string]*growingRecord
	// section is that of the table being read, and sections has it for each
	// record, by index, that lies under a heading.
	section  section
	sections map[int]section
	// outline has followed the text up to blockEnd, for the reader of console output.
	outline  outline
	blockEnd int
	// requests are the first of requestCount timings of single requests.
	requests      []request
	requestCount  int
	requestFormat string
	// failedAfter is set when the text after the last table held its failure.
	failedAfter bool
	// fault is the first error. Readers go on after it, with missing values.
	fault *diag.Problem
	// cut is where data first broke off: the error of a file with no record.
	cut *diag.Problem
}

func (s *source) problem(offset int, what, cure string) *diag.Problem {
	line, col := diag.Position(s.text, offset)
	return &diag.Problem{Line: line, Col: col, What: what, Cure: cure}
}

func (s *source) fail(offset int, what, cure string) {
	if s.fault == nil {
		s.fault = s.problem(offset, what, cure)
	}
}

// warn notes a fault that cost no result.
func (s *source) warn(offset int, what, cure string) {
	if lists.Count(s.file.Problems, isWarning) < maxProblems {
		p := s.problem(offset, what, cure)
		p.Warning, s.file.Problems = true, append(s.file.Problems, p)
	}
}

func isWarning(p *diag.Problem) bool { return p.Warning }

// lose notes a result that cannot be read. Reading goes on with the next.
func (s *source) lose(offset int, what, cure string) {
	if len(s.file.Problems)-lists.Count(s.file.Problems, isWarning) < maxProblems {
		s.file.Problems = append(s.file.Problems, s.problem(offset, what, cure))
	}
}

// contain makes the fault of the whole file a loss of its rest, and returns it.
func (s *source) contain(cure string) *diag.Problem {
	p := s.fault
	p.Cure, s.fault, s.file.Problems = cure, nil, append(s.file.Problems, p)
	return p
}

// warnOnce is like warn for a fault that every row of a file may share.
func (s *source) warnOnce(offset int, what, cure string) {
	if !s.hasSaid(what) {
		s.warn(offset, what, cure)
	}
}

func (s *source) hasSaid(what string) bool {
	return slices.ContainsFunc(s.file.Problems, func(p *diag.Problem) bool { return p.What == what })
}

// interrupted notes data that breaks off. The complete records are kept.
func (s *source) interrupted(offset int, what string) {
	if s.cut == nil {
		s.cut = s.problem(offset, what, cureCut)
	}
	s.lose(offset, what, "copy the whole file again, or remove the incomplete result")
}

// skip says what the file is, in case it turns out to hold no record.
func (s *source) skip(what string) {
	if s.file.Skipped == "" {
		s.file.Skipped = what
	}
}

// skipResult is like skip for what looks like a result, which outranks the rest.
func (s *source) skipResult(what, cure string) {
	if s.file.Cure == "" {
		s.file.Skipped, s.file.Cure = what, cure
	}
}

// unread notes a known tool's result that is too damaged to read.
func (s *source) unread(offset int, what, cure string) {
	s.skipResult(what, cure)
	s.lose(offset, "cannot be read: "+what, cure)
}

// unknown notes a part of a file that looks like a result, in a format that no reader knows.
func (s *source) unknown(offset int, what, cure string) {
	s.skipResult(what, cure)
	s.warnOnce(offset, "left out: "+what, cure)
}

// lines walks the lines of a text, without their ends, with their offsets.
func lines(text []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		offset := 0
		for line := range bytes.Lines(text) {
			if len(line) <= maxLine && !yield(offset, bytes.TrimRight(line, "\r\n")) {
				return
			}
			offset += len(line)
		}
	}
}

// add keeps a record, with those of its tool's footnotes that apply to it.
func (s *source) add(r Record) {
	r.Run.Method.Footnotes = footnotesFor(r.Run, nil)
	s.keep(r)
}

// keep keeps a record as it is, if it has cells or a failure.
func (s *source) keep(r Record) {
	if len(r.Run.Measurements)+len(r.Run.FailedAttempts) == 0 {
		s.skip(s.format + " output with no measurement in it")
		return
	}
	if !s.count(len(r.Run.Measurements)) {
		return
	}
	if len(s.file.Records) == maxRows {
		s.tooMany(s.offset, "records in one file", maxRows)
	}
	r.Run.Schema = run.Schema
	if s.section != (section{}) {
		if s.sections == nil {
			s.sections = map[int]section{}
		}
		s.sections[len(s.file.Records)] = s.section
	}
	s.file.Records = append(s.file.Records, r)
	if s.file.Format == "" {
		s.file.Format = s.format
	} else if !strings.Contains(s.file.Format, s.format) {
		s.file.Format += ", " + s.format
	}
}

// A cellID is what two cells of one record never share.
type cellID struct {
	run.Key
	workload string
}

func idOf(m *run.Measurement) cellID { return cellID{m.Key, m.Workload} }

type growingRecord struct {
	index int
	cells map[cellID]bool
}

// extend adds the cells of a row to the last record of its setup. A cell that
// the record already has starts another, as a new section does: the tool was run again.
func (s *source) extend(r Record) {
	cells, last := r.Run.Measurements, s.growing[r.Setup]
	if last != nil && s.sections[last.index] == s.section && !slices.ContainsFunc(cells, func(m run.Measurement) bool { return last.cells[idOf(&m)] }) {
		if s.count(len(cells)) {
			kept := &s.file.Records[last.index].Run
			kept.Measurements = append(kept.Measurements, cells...)
			kept.FailedAttempts = append(kept.FailedAttempts, r.Run.FailedAttempts...)
			kept.Method.Footnotes = footnotesFor(r.Run, kept.Method.Footnotes)
		}
	} else {
		last = &growingRecord{index: len(s.file.Records), cells: map[cellID]bool{}}
		if s.add(r); last.index == len(s.file.Records) {
			return
		}
		s.growing[r.Setup] = last
	}
	for i := range cells {
		last.cells[idOf(&cells[i])] = true
	}
}

// count reports whether the file may have n more cells.
func (s *source) count(n int) bool {
	if s.cells += n; s.cells > maxFileCells {
		s.tooMany(s.offset, "measurements in one file", maxFileCells)
	}
	return s.fault == nil
}

func (s *source) tooMany(offset int, things string, limit int) {
	s.fail(offset, fmt.Sprintf("more than %s %s", units.Int(limit), things), cureSplit)
}

// setupOf identifies a setup by what a run says about its server, and by
// whatever else its file does.
func setupOf(r *run.Run, more ...string) string {
	sum := sha256.New()
	_, _ = fmt.Fprintf(sum, "%q %q %v %q %v %q %q", r.Tool.Name, r.Model, r.Hardware, r.Engine, r.Launch, r.Extra, more)
	return hex.EncodeToString(sum.Sum(nil)[:16])
}
