package privacy

import (
	"net/url"
	"reflect"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/launch"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/model/run"
)

// Masking has two steps. Each file is masked as it is read, by the patterns and
// by what the launch parser finds. Once a run is put together, what any of its
// files gave away is hidden in the texts of all the others, and in its path.
// A secret is hidden in all other runs too.

// HideStated masks what a person wrote. It returns what the launch command says, and what it hid.
func HideStated(words mask.Words, r *run.Run) (launch.Command, []mask.Finding) {
	return hideRun(mask.Masker{Words: words}, r)
}

// HideRecord is [HideStated] for what a tool wrote. The links of a published run are its author's own.
func HideRecord(words mask.Words, r *run.Run, published bool) (launch.Command, []mask.Finding) {
	command, found := hideRun(mask.Masker{Words: words, AllHosts: !published}, r)
	if !IsWebAddress(r.Engine.Repository) {
		r.Engine.Repository = ""
	}
	return command, found
}

// HideLaunch masks a launch script, and returns it with what it says and what was hidden.
func HideLaunch(words mask.Words, where, script string) (string, launch.Command, []mask.Finding) {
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

// Known is what is known to be private in one run.
type Known struct {
	Masked []mask.Finding
	Masker mask.Masker
	// Command is what the run's launch says.
	Command launch.Command
}

// HideSecretVariables hides those that a command takes a secret from. They may be stated in another file.
func HideSecretVariables(words mask.Words, l *run.Launch, command launch.Command) []mask.Finding {
	w := textWalker{masker: mask.Masker{Words: words}}
	for _, name := range command.SecretVariables {
		if value, found := w.masker.Value("secret", l.Env[name]); len(found) > 0 {
			l.Env = launch.MergeEnv(map[string]string{name: value}, l.Env)
			l.Settings = launch.Merge(launch.EnvSettings(map[string]string{name: value}), l.Settings)
			found[0].What = "the value of " + name
			w.note("launch.env", found)
		}
	}
	return w.found
}

// HideEverywhere hides in all of a run what was found in any part of it, and what masker knows.
func (p *Known) HideEverywhere(masker mask.Masker, r *run.Run) {
	w := textWalker{masker: masker, found: p.Masked, repeated: true}
	if len(w.found) > 0 || masker.HasWords() {
		w.masker = masker.Knowing(w.found, publicWords(r)...)
	}
	if w.masker.HasWords() {
		w.walk("", reflect.ValueOf(r).Elem())
	}
	p.Masked, p.Masker = w.found, w.masker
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

// MaskName masks a path of the run, from which ids, addresses and labels are made.
func (p *Known) MaskName(name string) string {
	masked, _ := p.Masker.Text(name)
	return masked
}

// Describe says what was hidden and where, without the thing itself.
func Describe(found []mask.Finding) []string {
	return lists.AppendNew(nil, lists.Mapped(found, func(f mask.Finding) string { return f.What })...)
}

// IsWebAddress reports whether text has the scheme http or https, or none.
func IsWebAddress(text string) bool {
	u, err := url.Parse(strings.TrimSpace(text))
	if err != nil {
		return strings.HasPrefix(text, "git@") || !strings.Contains(text, ":")
	}
	return u.Scheme == "" || u.Scheme == "http" || u.Scheme == "https" || strings.Contains(u.Scheme, ".")
}

// Placed returns problems with their file. They may quote it, so they are masked.
func Placed(path string, problems ...*diag.Problem) []*diag.Problem {
	var all []*diag.Problem
	for _, problem := range problems {
		p := *problem
		p.File, p.What, p.Cure = path, mask.Text(p.What), mask.Text(p.Cure)
		all = append(all, &p)
	}
	return all
}

// HideOptions masks what a command took from the files that it names.
func HideOptions(words mask.Words, c *launch.Command) []mask.Finding {
	w := textWalker{masker: mask.Masker{Words: words}}
	const where = "a file that the launch names"
	w.note(where, c.Private)
	c.Private = nil
	w.walk(where, reflect.ValueOf(&c.Settings).Elem())
	for _, fact := range []*string{&c.Model, &c.Revision, &c.Quantization} {
		*fact = w.text(where, *fact)
	}
	return w.found
}
