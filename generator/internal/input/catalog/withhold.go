package catalog

import (
	"path/filepath"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/slug"
	"benchsite/generator/internal/input/grouping"
	"benchsite/generator/internal/input/launch"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/input/metadata"
	"benchsite/generator/internal/input/privacy"
	"benchsite/generator/internal/model/run"
)

// hideFindings hides in each run what was found in any part of it, the secrets
// of the whole site, and the values of unknown variables.
func (l *loader) hideFindings(drafts []*grouping.Draft) {
	masker := mask.Masker{Words: l.privacy}
	add := func(found []mask.Finding) { masker.Secrets.Add(found, slug.Words) } // Ids and folders spell them so.
	for _, d := range drafts {
		d.Masked = lists.AppendNew(d.Masked, privacy.HideSecretVariables(l.privacy, &d.Run.Launch, d.Command)...)
		add(d.Masked)
	}
	for _, ref := range l.metadata {
		add(l.foundIn(ref))
	}
	for _, s := range l.sources {
		for _, rec := range s.Records {
			add(rec.Masked)
		}
	}
	l.withholdVariables(drafts)
	for _, d := range drafts {
		d.HideEverywhere(masker, d.Run)
	}
}

// withholdVariables takes out the values of unknown variables. One that is the
// same throughout a site still compares as the same, or no effect could be told.
func (l *loader) withholdVariables(drafts []*grouping.Draft) {
	var unknown []run.Setting
	for _, d := range drafts {
		unknown = append(unknown, launch.Unknown(d.Run.Launch.Settings)...)
	}
	constant := map[string]bool{}
	for _, all := range lists.Grouped(unknown, func(s run.Setting) string { return s.Name }) {
		constant[all[0].Name] = l.whole && len(all) > 1 && !slices.ContainsFunc(all, func(s run.Setting) bool { return s.Open || s != all[0] })
	}
	for _, d := range drafts {
		withheld := d.Command.Withhold(l.privacy, &d.Run.Launch)
		for i, s := range d.Run.Launch.Settings {
			if constant[s.Name] && slices.Contains(withheld, strings.TrimPrefix(s.Name, "env.")) {
				d.Run.Launch.Settings[i].Open = false
			}
		}
		for _, name := range withheld {
			d.Masked = append(slices.Clip(d.Masked), mask.Finding{What: "the value of " + name + ", an unknown variable that privacy.keep does not list"})
		}
	}
}

// foundIn returns what is private in metadata, which may describe no published run.
func (l *loader) foundIn(ref *metadata.Layer) []mask.Finding {
	s, stated, dir := ref.Script, ref.Stated.Launch, filepath.Dir(ref.Path)
	found := slices.Concat(ref.Masked, s.Masked, l.readNamedFiles(&s, dir))
	if ref.Args != "" {
		_, inArgs := l.addArgs(&s.Command, ref.Stated.Engine.Name, ref.Args, dir)
		found = append(found, inArgs...)
	}
	return append(found, privacy.HideSecretVariables(l.privacy, &stated, s.Command)...)
}
