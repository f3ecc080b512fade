package launch

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/input/engines"
	"benchsite/generator/internal/model/run"
)

// noFlags stands for the settings of a server that is left at its defaults.
// Without it, that would pass for a server of which nothing is known.
var noFlags = run.Setting{Name: "flags", Value: "none", Incidental: true}

// ArgsCommand returns a command that gives an engine only these arguments, which start on its second line.
func ArgsCommand(engine, args string) string {
	start := "./server"
	if e := engines.Named(engine); e.Name != "" {
		start = e.Starts[0]
	}
	return start + " \\\n" + strings.TrimSpace(args)
}

// With returns what a launch says once its server is given further arguments.
// They win, as the last of two flags does.
func (c Command) With(args Command) Command {
	if args.Model != "" {
		c.Model, c.Quantization = args.Model, valueOf(c.Settings, "quantization", "")
	}
	c.Revision, c.Quantization = cmp.Or(args.Revision, c.Revision), cmp.Or(args.Quantization, c.Quantization)
	c.SecretVariables = slices.Concat(c.SecretVariables, args.SecretVariables)
	c.variables, c.words = slices.Concat(c.variables, args.variables), c.words+" "+args.words
	added := slices.Clone(args.Settings)
	for i, s := range added {
		if earlier := valueOf(c.Settings, s.Name, ""); earlier != "" && slices.Contains(engines.ListFlags, s.Name) {
			added[i] = engines.Setting(s.Name, earlier+","+s.Value)
		}
	}
	if c.Settings = Merge(added, c.Settings); len(c.Settings) > 1 {
		c.Settings = slices.DeleteFunc(c.Settings, func(s run.Setting) bool { return s == noFlags })
	}
	return c
}

// valueOf returns the value of a setting in a sorted list, or else unset.
func valueOf(settings []run.Setting, name, unset string) string {
	i, found := slices.BinarySearchFunc(settings, name, func(s run.Setting, name string) int { return cmp.Compare(s.Name, name) })
	if !found {
		return unset
	}
	return settings[i].Value
}
