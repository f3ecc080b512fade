package catalog

import (
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"benchsite/generator/internal/launch"
	"benchsite/generator/internal/lists"
	"benchsite/generator/internal/mask"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/slug"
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
	for _, d := range drafts {
		withheld := d.command.Withhold(l.privacy, &d.run.Launch)
		d.hideEverywhere(masker, d.run)
		for _, name := range withheld {
			d.masked = append(d.masked, mask.Finding{What: "the value of " + name + ", an unknown variable that privacy.keep does not list"})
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
	p.masked, p.masker = slices.Clip(w.found), w.masker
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

// A textWalker masks every text of a run, and keeps a list of what it hid.
type textWalker struct {
	masker mask.Masker
	// repeated looks only for known words. The run then shares its lists with
	// the files that it came from, so they are copied.
	repeated bool
	found    []mask.Finding
}

// walk goes by reflection, so that a field added to a run is masked from the start.
func (w *textWalker) walk(where string, v reflect.Value) {
	switch value := v.Addr().Interface().(type) {
	case *run.Number:
	case *[]run.Measurement:
		*value, _ = w.cells(*value)
	case *run.Fact:
		w.named(where, &value.Name, &value.Value)
	case *run.Setting:
		w.named(where, &value.Name, &value.Value)
	case *map[string]string:
		w.table(where, value)
	case *string:
		*value = w.text(where, *value)
	default:
		w.walkInside(where, v)
	}
}

func (w *textWalker) walkInside(where string, v reflect.Value) {
	if v.Kind() == reflect.Slice {
		if w.repeated {
			v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		}
		for i := range v.Len() {
			w.walk(where, v.Index(i))
		}
	}
	if v.Kind() == reflect.Struct {
		for i := range v.NumField() {
			if field := v.Field(i); !field.IsZero() {
				w.walk(strings.TrimPrefix(where+"."+jsonName(v.Type().Field(i)), "."), field)
			}
		}
	}
}

const cellReason = "a cell's reason"

// cells is written out, as there are too many cells for reflection. It copies the list if it changes one.
func (w *textWalker) cells(cells []run.Measurement) (masked []run.Measurement, changed bool) {
	for i := range cells {
		m := &cells[i]
		tool, workload, reason := w.text("a cell's tool", m.Tool), w.text("a cell's workload", m.Workload), w.text(cellReason, m.Reason)
		repeats, inRepeats := w.cells(m.Repeats)
		if !inRepeats && tool == m.Tool && workload == m.Workload && reason == m.Reason {
			continue
		}
		if !changed {
			cells, changed = slices.Clone(cells), true
		}
		m = &cells[i]
		m.Tool, m.Workload, m.Reason, m.Repeats = tool, workload, reason, repeats
	}
	return cells, changed
}

func (w *textWalker) text(where, text string) string {
	if text == "" {
		return ""
	}
	masker := w.masker
	switch where {
	case "notes", "engine.repository", "model.repo": // These hold links that are meant to be followed.
		masker.AllHosts = false
	case cellReason, "failed_attempts.reason":
		masker.AllHosts = true
	case "engine.version", "engine.build", "tool.version", "hardware.driver":
		return w.value(where, where, text)
	}
	var found []mask.Finding
	if w.repeated {
		text, found = masker.Repeated(text)
	} else {
		text, found = masker.Text(text)
	}
	w.note(where, found)
	return text
}

func (w *textWalker) value(where, name, value string) string {
	var found []mask.Finding
	if w.repeated {
		value, found = w.masker.Repeated(value)
	} else {
		value, found = w.masker.Value(name, value)
	}
	w.note(where, found)
	return value
}

func (w *textWalker) named(where string, name, value *string) {
	*name = w.text(where, *name)
	*value = w.value(where, *name, *value)
}

func (w *textWalker) table(where string, table *map[string]string) {
	masked := make(map[string]string, len(*table))
	for _, name := range slices.Sorted(maps.Keys(*table)) {
		value := (*table)[name]
		w.named(where, &name, &value)
		masked[name] = value
	}
	*table = masked
}

func (w *textWalker) note(where string, found []mask.Finding) {
	for _, f := range found {
		what, _, _ := strings.Cut(f.What, " in ") // A known word still says where it was first found.
		f.What = what + " in " + where
		w.found = lists.AppendNew(slices.Clip(w.found), f)
	}
}
