package reader

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// Cures that several problems share.
const (
	CureRestore = "restore the file as the tool wrote it, or run the benchmark again"
	CureSplit   = "split the results into several files"
)

// Cures for what looks like a result and is not read.
const (
	CureRule    = "describe its columns in a [[match]] rule with cells in defaults.toml (see docs/own-formats.md)"
	CureFields  = "describe its fields in a [[match]] rule with cells in defaults.toml (see docs/own-formats.md)"
	CureHeader  = "put the tool's header line above the rows"
	CureVerbose = "keep all the lines that --verbose prints"
	CureBlock   = "keep each block whole and as the tool printed it, one below the other"
)

// MaxProblems keeps a thoroughly damaged file from flooding the terminal.
const MaxProblems = 20

// A Source is the text of one file and what has been read from it so far.
type Source struct {
	Text []byte
	File File
	// Format is what is being read, and Offset where that starts.
	Format    Format
	formats   []Format // of the records so far
	Offset    int
	CellCount int
	// Growing holds, by setup, the record that further rows would join.
	Growing map[string]*growingRecord
	// Section is that of the block being read, and Above the text since the last.
	// sections has both for each record, by index, that has either.
	Section  pasted.Section
	Above    []byte
	sections map[int]place
	// outline has followed the text up to blockEnd, for the reader of console output.
	outline  pasted.Outline
	blockEnd int
	// Requests are the first of RequestCount timings of single requests.
	Requests      []Request
	RequestCount  int
	requestFormat Format
	// failedAfter is set when the text after the last table held its failure.
	failedAfter bool
	// recorded remembers fields, as the rows of a table have the same again and again.
	recorded map[run.Fact]Recorded
	// Fault is the first error. Readers go on after it, with missing values.
	Fault *diag.Problem
	// Cut is where data first broke off: the error of a file with no record.
	Cut *diag.Problem
}

// NewSource returns a source of which nothing is read yet.
func NewSource(plain []byte) *Source {
	return &Source{Text: plain, Growing: map[string]*growingRecord{}, sections: map[int]place{}, recorded: map[run.Fact]Recorded{}}
}

func (s *Source) problem(offset int, what, cure string) *diag.Problem {
	line, col := diag.Position(s.Text, offset)
	return &diag.Problem{Line: line, Col: col, What: what, Cure: cure}
}

// Fail makes the whole file an error, unless it has one already.
func (s *Source) Fail(offset int, what, cure string) {
	if s.Fault == nil {
		s.Fault = s.problem(offset, what, cure)
	}
}

// Warn notes a fault that cost no result.
func (s *Source) Warn(offset int, what, cure string) {
	if len(s.File.Problems)-lists.Count(s.File.Problems, diag.IsError) < MaxProblems {
		s.File.Problems = append(s.File.Problems, diag.AsWarning(s.problem(offset, what, cure)))
	}
}

// Lose notes a result that cannot be read. Reading goes on with the next.
func (s *Source) Lose(offset int, what, cure string) {
	if lists.Count(s.File.Problems, diag.IsError) < MaxProblems {
		s.File.Problems = append(s.File.Problems, s.problem(offset, what, cure))
	}
}

// Contain makes the fault of the whole file a loss of its rest, and returns it.
func (s *Source) Contain(cure string) *diag.Problem {
	p := s.Fault
	p.Cure, s.Fault, s.File.Problems = cure, nil, append(s.File.Problems, p)
	return p
}

// WarnOnce is like Warn for a fault that every row of a file may share.
func (s *Source) WarnOnce(offset int, what, cure string) {
	if !s.hasSaid(what) {
		s.Warn(offset, what, cure)
	}
}

func (s *Source) hasSaid(what string) bool {
	return slices.ContainsFunc(s.File.Problems, func(p *diag.Problem) bool { return p.What == what })
}

// Interrupted notes data that breaks off. The complete records are kept.
func (s *Source) Interrupted(offset int, what string) {
	if s.Cut == nil {
		s.Cut = s.problem(offset, what, pasted.CureCut)
	}
	s.Lose(offset, what, "copy the whole file again, or remove the incomplete result")
}

// Skip says what the file is, in case it turns out to hold no record.
func (s *Source) Skip(what string) {
	if s.File.Skipped == "" {
		s.File.Skipped = what
	}
}

// SkipResult is like Skip for what looks like a result, which outranks the rest.
func (s *Source) SkipResult(what, cure string) {
	if s.File.Cure == "" {
		s.File.Skipped, s.File.Cure = what, cure
	}
}

// LoseDamaged notes a known tool's result that is too damaged to read.
func (s *Source) LoseDamaged(offset int, what, cure string) {
	s.SkipResult(what, cure)
	s.Lose(offset, "cannot be read: "+what, cure)
}

// WarnUnknown notes a part of a file that looks like a result, in a format that no reader knows.
func (s *Source) WarnUnknown(offset int, what, cure string) {
	s.SkipResult(what, cure)
	s.WarnOnce(offset, "left out: "+what, cure)
}

// Add keeps a record, with those of its tool's footnotes that apply to it.
func (s *Source) Add(r Record) {
	r.Run.Method.Footnotes = footnotesFor(r.Run, nil)
	s.AddVerbatim(r)
}

// AddVerbatim keeps a record as it is, if it has cells or a failure.
func (s *Source) AddVerbatim(r Record) {
	if len(r.Run.Measurements)+len(r.Run.FailedAttempts) == 0 && !r.Scored {
		s.Skip(s.Format.Name + " output with no measurement in it")
		return
	}
	if !s.HasRoomFor(len(r.Run.Measurements)) {
		return
	}
	if len(s.File.Records) == MaxRows {
		s.TooMany(s.Offset, "records in one file", MaxRows)
	}
	r.Run.Schema = run.Schema
	if s.Section != (pasted.Section{}) || len(s.Above) > 1 {
		s.sections[len(s.File.Records)] = place{s.Section, s.Above}
	}
	s.File.Records = append(s.File.Records, r)
	if !slices.Contains(s.formats, s.Format) {
		s.formats = append(s.formats, s.Format)
		s.File.Format = Format{units.Join(", ", s.File.Format.Name, s.Format.Name), s.File.Format.Forms | s.Format.Forms}
	}
}

type growingRecord struct {
	index int
	cells map[run.Slot]bool
}

// Extend adds the cells of a row to the last record of its setup. A cell that
// the record already has starts another, as a new section does: the tool was run again.
func (s *Source) Extend(r Record) {
	setup := r.Setup + fmt.Sprint(r.Recorded)
	cells, last := r.Run.Measurements, s.Growing[setup]
	if last != nil && s.sections[last.index].section == s.Section && !slices.ContainsFunc(cells, func(m run.Measurement) bool { return last.cells[m.Slot()] }) {
		if s.HasRoomFor(len(cells)) {
			kept := &s.File.Records[last.index].Run
			kept.Measurements = append(kept.Measurements, cells...)
			kept.FailedAttempts = append(kept.FailedAttempts, r.Run.FailedAttempts...)
			kept.Method.Footnotes = footnotesFor(r.Run, kept.Method.Footnotes)
		}
	} else {
		last = &growingRecord{index: len(s.File.Records), cells: map[run.Slot]bool{}}
		if s.Add(r); last.index == len(s.File.Records) {
			return
		}
		s.Growing[setup] = last
	}
	for i := range cells {
		last.cells[cells[i].Slot()] = true
	}
}

// HasRoomFor reports whether the file may have n more cells.
func (s *Source) HasRoomFor(n int) bool {
	if s.CellCount += n; s.CellCount > maxFileCells {
		s.TooMany(s.Offset, "measurements in one file", maxFileCells)
	}
	return s.Fault == nil
}

// TooMany fails a file that passes a limit.
func (s *Source) TooMany(offset int, things string, limit int) {
	s.Fail(offset, fmt.Sprintf("more than %s %s", units.Int(limit), things), CureSplit)
}

// SetupOf identifies a setup by what a run says about its server, and by
// whatever else its file does.
func SetupOf(r *run.Run, more ...string) string {
	sum := sha256.New()
	// Sizes are left out: the forms of one result round them differently.
	model := struct{ name, repo, revision, served string }{r.Model.Name, r.Model.Repo, r.Model.Revision, r.Model.Served}
	_, _ = fmt.Fprintf(sum, "%q %q %v %q %v %q %q", r.Tool.Name, model, r.Hardware, r.Engine, r.Launch, r.Extra, more)
	return hex.EncodeToString(sum.Sum(nil)[:16]) + r.ModelSize
}

// UnclosedList notes a list that ends after a whole item, as a tool leaves it when it crashes.
func (s *Source) UnclosedList(offset int) {
	s.Warn(offset, "the JSON list ends before it is complete", "if results are missing, run the benchmark again")
}
