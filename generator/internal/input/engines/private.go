package engines

import (
	"maps"
	"slices"
	"strings"

	"benchsite/generator/internal/input/mask"
)

// PrivateInFlags returns the secrets, hosts and users in the values of flags.
func (e *Engine) PrivateInFlags(args []string, env map[string]string) []mask.Finding {
	var found []mask.Finding
	for i, arg := range args {
		if mask.IsFlag(arg) && arg != "--user" { // For pip and systemctl that is a switch.
			found = append(found, e.privateIn(arg, args[i+1:], env)...)
		}
	}
	return found
}

// privateIn returns what is private in the values of one flag. Unlike a
// setting, a flag that is given again still counts.
func (e *Engine) privateIn(flag string, after []string, env map[string]string) []mask.Finding {
	flag, value, attached := strings.Cut(flag, "=")
	name, values := e.canonical(strings.TrimLeft(flag, "-")), []string{value}
	if !attached {
		values = after[:valueCount(name, after, e.PositionalModel)]
	}
	isAddress := len(values) > 0 && strings.Contains(values[0], "://")
	if e.Name == "" && !isAddress || !mask.TakesSeveralKeys(name) && mask.IsSecret(name, "") {
		values = values[:min(1, len(values))]
	}
	var found []mask.Finding
	for _, value := range values {
		if stated, ok := env[strings.Trim(value, "$(){}")]; ok && strings.HasPrefix(value, "$") {
			value = stated // Kubernetes and a container's own shell fill it in.
		}
		flags := FlagSet{}
		flags.add("--"+name, value)
		for _, name := range slices.Sorted(maps.Keys(flags)) {
			found = append(found, mask.InValue(name, flags[name])...)
		}
	}
	return found
}
