package launch

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"benchsite/generator/internal/run"
)

// MaxSize is the length, in bytes, of the longest text that [Parse] reads.
const MaxSize = 256 << 10

// A Command is what a launch says. Empty fields are what it leaves unsaid.
type Command struct {
	Engine  string
	Version string // of the engine, from the tag of its official image
	Image   string
	// Model is a repository or a path, as given. See [ModelName].
	Model, Revision string
	Quantization    string
	// Settings are sorted by name. The model is not among them.
	Settings []run.Setting
	// SecretVariables are those that it takes a secret from, as K in --api-key $K.
	SecretVariables []string
	// Several is set if the text can start servers that differ. See [Either].
	Several bool
}

// An invocation is one program with its arguments, once wrappers are peeled off.
type invocation struct {
	args  []string
	env   map[string]string
	image string
	// container holds the options of the container that the program runs in.
	container []run.Setting
}

// Parse reads a shell command, a script, or a file of Compose, Kubernetes, Docker
// or systemd. Of several commands it takes those that start a server. Text that
// it cannot read says nothing.
func Parse(text string) Command {
	if text == "" || len(text) > MaxSize {
		return Command{}
	}
	text = strings.ReplaceAll(text, "\r\n", "\n")
	calls := callsOf(text)
	server, found := pickServer(calls)
	switch {
	case !found:
		return Command{}
	case len(calls) == 1:
		return server.command()
	}
	return agreed(servers(server, calls))
}

func callsOf(text string) []invocation {
	for _, read := range [...]func(string) ([]invocation, bool){composeServices, podContainers, dockerfileCommand} {
		if calls, ok := read(text); ok {
			return calls
		}
	}
	return shellCalls(unitScript(text), nil, 0)
}

func (call invocation) command() Command {
	e, args := call.engine()
	flags, positional := e.flags(args)
	env := e.takeVariables(flags, call.env)
	c := Command{Engine: e.name, Image: call.image}
	if strings.Contains(c.Image, "$") {
		c.Image = ""
	}
	if e.positionalModel && len(positional) > 0 {
		c.Model = positional[0]
	}
	c.Revision, c.Quantization = flags["revision"], cmp.Or(flags["quantization"], fileQuantization(c.Model))
	for _, name := range e.modelFlags {
		c.Model, c.Quantization = cmp.Or(c.Model, flags[name]), cmp.Or(c.Quantization, fileQuantization(flags[name]))
		delete(flags, name)
	}
	if strings.Contains(c.Quantization+c.Revision, "$") { // A variable that the script never sets.
		c.Quantization, c.Revision = "", ""
	}
	if imageEngine(call.image) == e && e.name != "" {
		c.Version = imageVersion(call.image)
	}
	var settings []run.Setting
	for name, value := range flags {
		settings = append(settings, setting(name, value))
	}
	c.Settings = Merge(settings, call.launcher(e), EnvSettings(env), call.container)
	for _, s := range c.Settings {
		if name := variableIn(s.Value); name != "" && isSecretName(nameWords(s.Name)) {
			c.SecretVariables = append(c.SecretVariables, name)
		}
	}
	if len(c.Settings) == 0 && e.name != "" {
		// Without a setting, a server left at its defaults would pass for one of which nothing is known.
		c.Settings = []run.Setting{{Name: "flags", Value: "none", Incidental: true}}
	}
	return c
}

// takeVariables records the variables that stand for flags, unless the flags are
// given too, and returns the others.
func (e *engine) takeVariables(flags flagSet, env map[string]string) map[string]string {
	if e.envPrefix == "" {
		return env
	}
	others, stated := map[string]string{}, flagSet{}
	for _, variable := range slices.Sorted(maps.Keys(env)) {
		if name, ok := strings.CutPrefix(variable, e.envPrefix); ok && name != "" {
			e.set(stated, strings.ToLower(name), []string{env[variable]})
		} else {
			others[variable] = env[variable]
		}
	}
	for name, value := range stated {
		flags[name] = cmp.Or(flags[name], value)
	}
	return others
}

// launcher returns, as a setting, what ties the engine to cores or memory.
func (call invocation) launcher(e *engine) []run.Setting {
	own := slices.IndexFunc(call.args, func(arg string) bool { return e.startsWith(arg) || strings.HasPrefix(program(arg), "python") })
	if own < 1 || !slices.Contains(pinners, program(call.args[0])) {
		return nil
	}
	return []run.Setting{{Name: "launcher", Value: strings.Join(call.args[:own], " ")}}
}

// Merge joins lists of settings into one that is sorted by name. Where several
// have a name, the first wins.
func Merge(lists ...[]run.Setting) []run.Setting {
	all := slices.Concat(lists...)
	if len(all) == 0 {
		return nil
	}
	slices.SortStableFunc(all, func(a, b run.Setting) int { return cmp.Compare(a.Name, b.Name) })
	return slices.CompactFunc(all, func(a, b run.Setting) bool { return a.Name == b.Name })
}

// EnvSettings returns environment variables as settings.
func EnvSettings(env map[string]string) []run.Setting {
	var settings []run.Setting
	for name, value := range env {
		settings = append(settings, setting("env."+name, value))
	}
	return Merge(settings)
}

// Canonical returns settings that a tool recorded, such as "tp_size", under the
// names and in the spelling that [Parse] gives them for the same engine.
func Canonical(engineName string, recorded []run.Setting) []run.Setting {
	e := engineNamed(engineName)
	var settings []run.Setting
	for _, s := range recorded {
		flags := flagSet{}
		if strings.HasPrefix(s.Name, "env.") {
			flags[s.Name] = s.Value
		} else {
			e.set(flags, s.Name, []string{s.Value})
		}
		for name, value := range flags {
			if !slices.Contains(e.modelFlags, name) {
				canonical := setting(name, value)
				canonical.Incidental = canonical.Incidental || s.Incidental
				settings = append(settings, canonical)
			}
		}
	}
	return Merge(settings)
}
