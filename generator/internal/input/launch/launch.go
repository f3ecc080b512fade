package launch

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"benchsite/generator/internal/input/engines"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/model/run"
)

// MaxSize is the length, in bytes, of the longest text that [Parse] reads.
const MaxSize = 256 << 10

// A Command is what a launch says. Empty fields are what it leaves unsaid.
type Command struct {
	Engine  string
	Version string // of the engine, from the tag of its official image
	Image   string
	// Model is a repository or a path, as given.
	Model, Revision string
	Quantization    string
	// Settings are sorted by name. The model is not among them.
	Settings []run.Setting
	// SecretVariables are those that it takes a secret from, as K in --api-key $K.
	SecretVariables []string
	// Private are the secrets, hosts and users that any of its commands is given.
	Private []mask.Finding
	// Files are those that it takes options from, as it names them. See [ParseWith].
	Files []string
	// Several is set if the text can start servers that differ. See [either].
	Several bool

	// variables are all that it sets, and words all that its servers are given. See [Command.Withhold].
	variables []variable
	words     string
}

// An invocation is one program with its arguments, once wrappers are peeled off.
type invocation struct {
	args  []string
	env   map[string]string
	image string
	// options are those of the container that the program runs in.
	options map[string][]string
	// envFiles name files of further variables, and files holds those that could be read.
	envFiles []string
	files    map[string]string
	// private is what its wrappers were given, such as the machine of an ssh.
	private []mask.Finding
	// assigned are the variables that were set around it, even those that it does not see.
	assigned []variable
}

// Parse reads a shell command, a script, or a recipe, or a file of Compose,
// Kubernetes, Docker or systemd. Of several commands it takes those that start a
// server. Text that it cannot read says nothing.
func Parse(text string) Command { return ParseWith(text, nil) }

// ParseWith is [Parse] with the contents of some of [Command.Files], by name.
// Their options count as if the command had them, unless it has them itself.
func ParseWith(text string, files map[string]string) Command {
	if text == "" || len(text) > MaxSize {
		return Command{}
	}
	calls := callsOf(text)
	for i := range calls {
		calls[i].files = files
	}
	var c Command
	if server, found := pickServer(calls); found {
		var commands []Command
		var words []string
		for _, call := range servers(server, calls) {
			commands, words = append(commands, call.command()), append(words, call.words()...)
		}
		c = agreed(commands)
		c.words = plainWords(strings.Join(words, " "))
	}
	c.Private = append(privateInYAML(text), mask.Emails(text)...)
	seen := map[variable]bool{}
	for _, call := range calls {
		c.Private = append(c.Private, call.findPrivate()...)
		for _, v := range call.variables() {
			if !seen[v] {
				c.variables, seen[v] = append(c.variables, v), true
			}
		}
	}
	return c
}

// variables returns those that were set for a call or around it.
func (call invocation) variables() []variable {
	all := slices.Clip(call.assigned)
	for _, name := range slices.Sorted(maps.Keys(call.env)) {
		all = append(all, variable{name, call.env[name]})
	}
	return all
}

// remains returns what there is to mask in a call that starts no server itself.
func (call invocation) remains() invocation {
	return invocation{private: call.findPrivate(), assigned: call.variables()}
}

func callsOf(text string) []invocation {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	for _, read := range [...]func(string) []invocation{composeServices, recipeCommand, podContainers, dockerfileCommand} {
		if calls := read(text); calls != nil {
			return calls
		}
	}
	script, envFiles := unitScript(text)
	calls := shellCalls(script, nil, 0)
	for i := range calls {
		calls[i].envFiles = append(calls[i].envFiles, envFiles...)
	}
	return calls
}

func (call invocation) command() Command {
	e, args := call.engine()
	flags, positional := e.ReadFlags(args)
	c := Command{Engine: e.Name, Image: call.image, Files: call.namedFiles(e, flags)}
	if e.PositionalModel && len(positional) > 0 && !slices.ContainsFunc(e.ModelFlags, func(name string) bool { return flags[name] != "" }) {
		c.Model = positional[0]
	}
	config := call.addConfig(e, flags)
	env := e.TakeVariables(flags, call.environment())
	if engines.IsUndecided(c.Image) {
		c.Image = ""
	}
	c.Revision, c.Quantization = flags["revision"], cmp.Or(flags["quantization"], engines.FileQuantization(c.Model))
	for _, name := range e.ModelFlags {
		c.Model, c.Quantization = cmp.Or(c.Model, flags[name]), cmp.Or(c.Quantization, engines.FileQuantization(flags[name]))
		delete(flags, name)
	}
	if engines.IsUndecided(c.Quantization) || engines.IsUndecided(c.Revision) {
		c.Quantization, c.Revision = "", ""
	}
	if engines.OfImage(call.image) == e && e.Name != "" {
		c.Version = engines.ImageVersion(call.image)
	}
	c.Settings = Merge(config, settingsOf("", flags), call.launcher(e), settingsOf("env.", env), containerSettings(call.options))
	for _, s := range c.Settings {
		if name := mask.VariableIn(s.Value); name != "" && mask.IsSecret(s.Name, s.Value) {
			c.SecretVariables = append(c.SecretVariables, name)
		}
	}
	if len(c.Settings) == 0 && e.Name != "" {
		c.Settings = []run.Setting{noFlags}
	}
	return c
}

// launcher returns, as a setting, what ties the engine to cores or memory.
func (call invocation) launcher(e *engines.Engine) []run.Setting {
	own := slices.IndexFunc(call.args, func(arg string) bool { return e.StartsWith(arg) || isPython(arg) })
	if own < 1 || !slices.Contains(pinners, engines.Program(call.args[0])) {
		return nil
	}
	value := strings.Join(call.args[:own], " ")
	return []run.Setting{{Name: "launcher", Value: value, Open: engines.IsUndecided(value)}}
}

// Merge joins lists of settings into one that is sorted by name. Where several
// have a name, the first wins.
func Merge(settings ...[]run.Setting) []run.Setting {
	all := slices.Concat(settings...)
	slices.SortStableFunc(all, func(a, b run.Setting) int { return cmp.Compare(a.Name, b.Name) })
	return slices.CompactFunc(all, func(a, b run.Setting) bool { return a.Name == b.Name })
}

// EnvSettings returns environment variables as settings.
func EnvSettings(env map[string]string) []run.Setting { return Merge(settingsOf("env.", env)) }

func settingsOf(prefix string, values map[string]string) (settings []run.Setting) {
	for name, value := range values {
		settings = append(settings, engines.Setting(prefix+name, value))
	}
	return settings
}

// Canonical returns settings that a tool recorded, such as "tp_size", under the
// names and in the spelling that [Parse] gives them for the same engine.
func Canonical(engineName string, recorded []run.Setting) []run.Setting {
	e := engines.Named(engineName)
	var settings []run.Setting
	for _, s := range recorded {
		flags := engines.FlagSet{}
		if strings.HasPrefix(s.Name, "env.") {
			flags[s.Name] = s.Value
		} else {
			e.Set(flags, s.Name, []string{s.Value})
		}
		for name, value := range flags {
			if !slices.Contains(e.ModelFlags, name) {
				canonical := engines.Setting(name, value)
				canonical.Incidental, canonical.Open = canonical.Incidental || s.Incidental, s.Open
				settings = append(settings, canonical)
			}
		}
	}
	return Merge(settings)
}

// MergeEnv adds to env the variables that it lacks.
func MergeEnv(env, weaker map[string]string) map[string]string {
	if len(weaker) == 0 {
		return env
	}
	merged := maps.Clone(weaker)
	maps.Copy(merged, env)
	return merged
}
