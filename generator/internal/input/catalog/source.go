package catalog

import (
	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats"
	"benchsite/generator/internal/input/launch"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/model/run"
	"cmp"
	"errors"
	"slices"
)

func (s *source) hasOwnFormat() bool { return slices.ContainsFunc(s.layers, (*metadataRef).hasCells) }

// A source is a file that may hold results.
type source struct {
	path, rel string
	dir       string // like folder.rel
	run       *metadataRef
	// sidecar is the file's NAME.toml, if any.
	sidecar  *metadataRef
	defaults []*metadataRef
	// layers are its metadata files and the rules that match it, strongest first.
	layers []*metadataRef
	// named is set when the user asked for this very file.
	named bool
	// wanted is set once it is known to hold results that belong on the site.
	wanted bool
	*result
}

// A result is what a source held.
type result struct {
	format  string
	skipped string
	// cure is set if what was skipped looks like a result.
	cure string
	// setAside counts the cells that a rule's "where" left out.
	setAside int
	records  []*record
	problems []*diag.Problem
}

// A record is one of a reader's, masked and with its cells in order.
type record struct {
	formats.Record
	// command is what the record's own launch command says.
	command launch.Command
	// settings are those that the tool recorded beyond the command, under their canonical names.
	settings []run.Setting
	masked   []mask.Finding
	// shape is equal for records that may be twins.
	shape uint64
}

// published reports whether a record is the run.json of a finished run, whose
// rows and words are already settled.
func (r *record) published() bool { return r.Run.ID != "" }

// recordedSettings leaves out what the command says, as metadata may replace the command.
func (r *record) recordedSettings() []run.Setting {
	settings := r.Run.Launch.Settings
	if !r.published() {
		settings = launch.Canonical(cmp.Or(r.Run.Engine.Name, r.command.Engine), settings)
	}
	return slices.DeleteFunc(slices.Clone(settings), func(s run.Setting) bool { return slices.Contains(r.command.Settings, s) })
}

func newResult(words mask.Words, path string, file formats.File, err error) *result {
	if err != nil {
		problem, ok := errors.AsType[*diag.Problem](err)
		if !ok {
			problem = &diag.Problem{What: err.Error()}
		}
		return &result{problems: placed(path, problem)}
	}
	r := &result{format: file.Format, setAside: file.SetAside, problems: placed(path, file.Problems...)}
	for _, read := range file.Records {
		rec := &record{Record: read}
		rec.command, rec.masked = hideRecord(words, &rec.Run, rec.published())
		rec.settings = rec.recordedSettings()
		if repo, name := text.ModelName(rec.Run.Model.Name); repo != "" && !rec.published() {
			rec.Run.Model.Name, rec.Run.Model.Repo = name, cmp.Or(rec.Run.Model.Repo, repo)
		}
		run.Sort(rec.Run.Measurements)
		rec.shape = shapeOf(&rec.Run)
		r.records = append(r.records, rec)
	}
	if len(r.records) == 0 {
		r.skipped, r.cure = mask.Text(cmp.Or(file.Skipped, "no result in a known format")), file.Cure
	}
	return r
}

func (r *result) isFrom(sources ...formats.Source) bool {
	return slices.ContainsFunc(r.records, func(rec *record) bool { return slices.Contains(sources, rec.Source) })
}

func (r *result) figures() int {
	n := r.setAside
	for _, rec := range r.records {
		for i := range rec.Run.Measurements {
			if m := &rec.Run.Measurements[i]; m.Status.HasNumbers() {
				n += max(1, len(m.Repeats))
			}
		}
	}
	return n
}
