package catalog

import (
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/slug"
	"benchsite/generator/internal/input/launch"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/model/run"
)

// Masking has two steps. Each file is masked as it is read, by the patterns and
// by what the launch parser finds. Once a run is put together, what any of its
// files gave away is hidden in the texts of all the others, and in its path.
// A secret is hidden in all other runs too.

// hideStated masks what a person wrote. It returns what the launch command says, and what it hid.
func hideStated(words mask.Words, r *run.Run) (launch.Command, []mask.Finding) {
	return hideRun(mask.Masker{Words: words}, r)
}

// hideRecord is [hideStated] for what a tool wrote. The links of a published run are its author's own.
func hideRecord(words mask.Words, r *run.Run, published bool) (launch.Command, []mask.Finding) {
	command, found := hideRun(mask.Masker{Words: words, AllHosts: !published}, r)
	if !isWebAddress(r.Engine.Repository) {
		r.Engine.Repository = ""
	}
	return command, found
}

// hideLaunch masks a launch script, and returns it with what it says and what was hidden.
func hideLaunch(words mask.Words, where, script string) (string, launch.Command, []mask.Finding) {
	w := textWalker{masker: mask.Masker{Words: words}}
	script, command, found := launch.Masked(w.masker, script)
	w.note(where, found)
	return script, command, w.found
}

func hideRun(masker mask.Masker, r *run.Run) (launch.Command, []mask.Finding) {
	w := textWalker{masker: masker}
	script, command, found := launch.Masked(masker, r.Launch.Command)
	w.note("launch.command", found)
	r.Launch.Command = ""
	w.walk("", reflect.ValueOf(r).Elem())
	r.Launch.Command = script
	r.Notes, found = masker.Known(r.Notes, launch.PrivateInCode(r.Notes))
	w.note("notes", found)
	return command, w.found
}

// privacy is what is known to be private in one run.
type privacy struct {
	masked []mask.Finding
	masker mask.Masker
	// command is what the run's launch says.
	command launch.Command
}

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

// hideSecretVariables hides those that a command takes a secret from. They may be stated in another file.
func hideSecretVariables(words mask.Words, l *run.Launch, command launch.Command) []mask.Finding {
	w := textWalker{masker: mask.Masker{Words: words}}
	for _, name := range command.SecretVariables {
		if value, found := w.masker.Value("secret", l.Env[name]); len(found) > 0 {
			l.Env = withEnv(map[string]string{name: value}, l.Env)
			l.Settings = launch.Merge(launch.EnvSettings(map[string]string{name: value}), l.Settings)
			found[0].What = "the value of " + name
			w.note("launch.env", found)
		}
	}
	return w.found
}

// hideEverywhere hides in all of a run what was found in any part of it, and what masker knows.
func (p *privacy) hideEverywhere(masker mask.Masker, r *run.Run) {
	w := textWalker{masker: masker, found: p.masked, repeated: true}
	if len(w.found) > 0 || masker.HasWords() {
		w.masker = masker.Knowing(w.found, publicWords(r)...)
	}
	if w.masker.HasWords() {
		w.walk("", reflect.ValueOf(r).Elem())
	}
	p.masked, p.masker = w.found, w.masker
}

// publicWords returns the names of products and flags in a run, which a machine
// or an account may be named after.
func publicWords(r *run.Run) []string {
	family, _, _ := strings.Cut(r.Model.Name, "-")
	words := []string{family, r.Hardware.GPU, r.Hardware.CPU, r.Engine.Name, r.Engine.Backend, r.Engine.Quantization, r.Tool.Name}
	for _, s := range r.Launch.Settings {
		if !strings.HasPrefix(s.Name, "env.") {
			words = append(words, s.Name)
		}
	}
	return words
}

// maskName masks a path of the run, from which ids, addresses and labels are made.
func (p *privacy) maskName(name string) string {
	masked, _ := p.masker.Text(name)
	return masked
}

// described says what was hidden and where, without the thing itself.
func described(found []mask.Finding) []string {
	var all []string
	for _, f := range found {
		all = lists.AppendNew(all, f.What)
	}
	return all
}
