package merging

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/grouping"
	"benchsite/generator/internal/input/launch"
	"benchsite/generator/internal/input/metadata"
	"benchsite/generator/internal/model/run"
)

// Build makes the run of a draft, all but its id. Launched sets the run's
// launch command and returns it, which may take reading files.
func Build(d *grouping.Draft, launched func(*grouping.Draft, *run.Run) metadata.Script) {
	d.Layers = d.GatherLayers()
	r := merge(d)
	var stated run.Run
	for _, layer := range slices.Backward(d.Layers) {
		metadata.Overlay(&stated, &layer.Stated)
		d.Masked = lists.AppendNew(d.Masked, layer.Masked...)
	}
	metadata.Overlay(r, &stated)
	r.Scores = mergeScores(d)
	script := launched(d, r)
	r.Launch.Settings = mergeSettings(script.Command.Settings, launch.EnvSettings(r.Launch.Env), r.Launch.Settings)
	nameModel(&r.Model, stated.Model, script.Command)
	fillEngine(&r.Engine, script.Command)

	if script.Command.Several {
		d.Notef("Its launch can start servers that differ, so their settings are listed as alternatives. To say which was measured, give launch.command only that one.")
	}
	if folder := d.Parts[0].Source.RunFile; folder != nil && folder.Incomplete {
		r.Warnings = append(slices.Clip(r.Warnings), "A result file of this run could not be read, so cells or repeats may be missing.")
	}
	if r.Warnings == nil {
		r.Warnings = []string{}
	}
	for _, p := range d.All() {
		d.Masked = lists.AppendNew(d.Masked, p.Masked...)
	}
	d.Run, d.Command = r, script.Command
	d.NoteRepeats()
}

// nameModel gives the model a short name, from the most telling thing that is known.
func nameModel(m *run.Model, stated run.Model, c launch.Command) {
	repo, name := text.ModelName(c.Model)
	m.Repo, m.Revision = cmp.Or(m.Repo, repo), cmp.Or(m.Revision, c.Revision)
	_, fromStatedRepo := text.ModelName(stated.Repo)
	_, fromRepo := text.ModelName(m.Repo)
	servedRepo, fromServed := text.ModelName(m.Served)
	if m.Name == "" && name == "" {
		m.Repo = cmp.Or(m.Repo, servedRepo)
	}
	m.Name = cmp.Or(stated.Name, fromStatedRepo, m.Name, fromRepo, name, fromServed)
}

// fillEngine takes from the launch command what nothing else says.
func fillEngine(e *run.Engine, c launch.Command) {
	e.Name, e.Build = cmp.Or(e.Name, c.Engine), cmp.Or(e.Build, c.Image)
	if c.Version != "" && strings.EqualFold(e.Name, c.Engine) {
		e.Version = cmp.Or(e.Version, c.Version)
	}
	e.Quantization = cmp.Or(e.Quantization, c.Quantization)
}

// mergeSettings lets the command win, except where it leaves a value open, as
// "-tp $TP" and the sweep "-fa 0,1" do, and the tool recorded which it was.
func mergeSettings(command, env, recorded []run.Setting) []run.Setting {
	definite := slices.DeleteFunc(slices.Clone(command), func(s run.Setting) bool {
		return s.Open || strings.Contains(s.Value, ",")
	})
	return launch.Merge(definite, env, recorded, command)
}
