package grouping

import (
	"cmp"
	"errors"
	"slices"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/input/launch"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/input/metadata"
	"benchsite/generator/internal/input/privacy"
	"benchsite/generator/internal/model/run"
)

func (s *Source) hasOwnFormat() bool {
	return slices.ContainsFunc(s.Layers, (*metadata.Layer).HasCells)
}

// A Source is a file that may hold results.
type Source struct {
	Path, Rel string
	Dir       string // like folder.rel
	RunFile   *metadata.Layer
	// Sidecar is the file's NAME.toml, if any.
	Sidecar  *metadata.Layer
	Defaults []*metadata.Layer
	// Layers are its metadata files and the rules that match it, strongest first.
	Layers []*metadata.Layer
	// Named is set when the user asked for this very file.
	Named bool
	// Wanted is set once it is known to hold results that belong on the site.
	Wanted bool
	*Result
}

// A Result is what a source held.
type Result struct {
	Format  reader.Format
	Skipped string
	// Cure is set if what was skipped looks like a result.
	Cure string
	// SetAside counts the cells that a rule's "where" left out.
	SetAside int
	Records  []*Record
	Problems []*diag.Problem
}

// A Record is one of a reader's, masked and with its cells in order.
type Record struct {
	reader.Record
	// Command is what the record's own launch command says.
	Command launch.Command
	// Settings are those that the tool recorded beyond the command, under their canonical names.
	Settings []run.Setting
	Masked   []mask.Finding
	// shape is equal for records that may be twins.
	shape uint64
}

// Published reports whether a record is the run.json of a finished run, whose
// rows and words are already settled.
func (r *Record) Published() bool { return r.Run.ID != "" }

// recordedSettings leaves out what the command says, as metadata may replace the command.
func (r *Record) recordedSettings() []run.Setting {
	settings := r.Run.Launch.Settings
	if !r.Published() {
		settings = launch.Canonical(cmp.Or(r.Run.Engine.Name, r.Command.Engine), settings)
	}
	return slices.DeleteFunc(slices.Clone(settings), func(s run.Setting) bool { return slices.Contains(r.Command.Settings, s) })
}

// NewResult masks what a reader made of a file, and puts its cells in order.
func NewResult(words mask.Words, path string, file reader.File, err error) *Result {
	if err != nil {
		problem, ok := errors.AsType[*diag.Problem](err)
		if !ok {
			problem = &diag.Problem{What: err.Error()}
		}
		return &Result{Problems: privacy.Placed(path, problem)}
	}
	r := &Result{Format: file.Format, SetAside: file.SetAside, Problems: privacy.Placed(path, file.Problems...)}
	for _, read := range file.Records {
		rec := &Record{Record: read}
		rec.Command, rec.Masked = privacy.HideRecord(words, &rec.Run, rec.Published())
		rec.Settings = rec.recordedSettings()
		if repo, name := text.ModelName(rec.Run.Model.Name); repo != "" && !rec.Published() {
			rec.Run.Model.Name, rec.Run.Model.Repo = name, cmp.Or(rec.Run.Model.Repo, repo)
		}
		run.Sort(rec.Run.Measurements)
		rec.shape = shapeOf(&rec.Run)
		r.Records = append(r.Records, rec)
	}
	if len(r.Records) == 0 {
		r.Skipped, r.Cure = mask.Text(cmp.Or(file.Skipped, "no result in a known format")), file.Cure
	}
	return r
}

// IsFrom reports whether any record was timed in one of these ways.
func (r *Result) IsFrom(sources ...reader.Timer) bool {
	return slices.ContainsFunc(r.Records, func(rec *Record) bool { return slices.Contains(sources, rec.Timer) })
}

// Figures counts the measurements with numbers, and those that a rule set aside.
func (r *Result) Figures() int {
	n := r.SetAside
	for _, rec := range r.Records {
		for i := range rec.Run.Measurements {
			if m := &rec.Run.Measurements[i]; m.Status.HasNumbers() {
				n += max(1, len(m.Repeats))
			}
		}
	}
	return n
}
