package catalog

import (
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/slug"
	"benchsite/generator/internal/input/launch"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/model/run"
	"path/filepath"
	"slices"
	"strings"
)

// hideFindings hides in each run what was found in any part of it, the secrets
// of the whole site, and the values of unknown variables.
func (l *loader) hideFindings(drafts []*draft) {
	masker := mask.Masker{Words: l.privacy}
	add := func(found []mask.Finding) { masker.Secrets.Add(found, slug.Words) } // Ids and folders spell them so.
	for _, d := range drafts {
		d.masked = lists.AppendNew(d.masked, hideSecretVariables(l.privacy, &d.run.Launch, d.command)...)
		add(d.masked)
	}
	for _, ref := range l.metadata {
		add(l.foundIn(ref))
	}
	for _, s := range l.sources {
		for _, rec := range s.records {
			add(rec.masked)
		}
	}
	l.withholdVariables(drafts)
	for _, d := range drafts {
		d.hideEverywhere(masker, d.run)
	}
}

// withholdVariables takes out the values of unknown variables. One that is the
// same throughout a site still compares as the same, or no effect could be told.
func (l *loader) withholdVariables(drafts []*draft) {
	var unknown []run.Setting
	for _, d := range drafts {
		unknown = append(unknown, launch.Unknown(d.run.Launch.Settings)...)
	}
	constant := map[string]bool{}
	for _, all := range lists.Grouped(unknown, func(s run.Setting) string { return s.Name }) {
		constant[all[0].Name] = l.whole && len(all) > 1 && !slices.ContainsFunc(all, func(s run.Setting) bool { return s.Open || s != all[0] })
	}
	for _, d := range drafts {
		withheld := d.command.Withhold(l.privacy, &d.run.Launch)
		for i, s := range d.run.Launch.Settings {
			if constant[s.Name] && slices.Contains(withheld, strings.TrimPrefix(s.Name, "env.")) {
				d.run.Launch.Settings[i].Open = false
			}
		}
		for _, name := range withheld {
			d.masked = append(slices.Clip(d.masked), mask.Finding{What: "the value of " + name + ", an unknown variable that privacy.keep does not list"})
		}
	}
}

// foundIn returns what is private in metadata, which may describe no published run.
func (l *loader) foundIn(ref *metadataRef) []mask.Finding {
	s, stated, dir := ref.script, ref.stated.Launch, filepath.Dir(ref.path)
	found := slices.Concat(ref.masked, s.masked, l.readNamedFiles(&s, dir))
	if ref.args != "" {
		_, inArgs := l.addArgs(&s.command, ref.stated.Engine.Name, ref.args, dir)
		found = append(found, inArgs...)
	}
	return append(found, hideSecretVariables(l.privacy, &stated, s.command)...)
}
