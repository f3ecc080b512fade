package launch

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"benchsite/generator/internal/base/lists"
)

// A service is the part of a Compose service that says how a program starts.
type service struct {
	Image       string    `yaml:"image"`
	Entrypoint  yaml.Node `yaml:"entrypoint"`
	Command     yaml.Node `yaml:"command"`
	Environment yaml.Node `yaml:"environment"`
	EnvFile     yaml.Node `yaml:"env_file"`
	Ports       yaml.Node `yaml:"ports"`
	Volumes     yaml.Node `yaml:"volumes"`
	IPC         yaml.Node `yaml:"ipc"`
	ShmSize     yaml.Node `yaml:"shm_size"`
	Cpuset      yaml.Node `yaml:"cpuset"`
	GPUs        yaml.Node `yaml:"gpus"`
	Deploy      struct {
		Resources struct {
			Reservations struct {
				Devices []struct {
					Count string   `yaml:"count"`
					IDs   []string `yaml:"device_ids"`
				}
			}
		}
	}
}

// composeServices returns what each service of a Compose file runs, or nil for other text.
func composeServices(text string) []invocation {
	if !strings.Contains(text, "services:") {
		return nil
	}
	var file struct{ Services map[string]service }
	_ = yaml.Unmarshal([]byte(text), &file) // A field of the wrong type costs only that field.
	var calls []invocation
	for _, name := range slices.Sorted(maps.Keys(file.Services)) {
		calls = append(calls, unwrap(file.Services[name].invocation(), 0)...)
	}
	return calls
}

func (s service) invocation() invocation {
	call := invocation{image: interpolate(s.Image), env: map[string]string{}, envFiles: items(&s.EnvFile)}
	call.args = slices.Concat(arguments(&s.Entrypoint), arguments(&s.Command))
	call.setEnv(items(&s.Environment), nil)
	call.options = map[string][]string{
		"publish": items(&s.Ports), "volume": items(&s.Volumes), "ipc": items(&s.IPC),
		"shm-size": items(&s.ShmSize), "cpuset-cpus": items(&s.Cpuset), "gpus": items(&s.GPUs),
	}
	if s.Entrypoint.ShortTag() != "!!null" { // Even an empty one replaces the image's, so the arguments start with the program.
		call.options["entrypoint"] = call.args
	}
	for _, device := range s.Deploy.Resources.Reservations.Devices {
		if len(device.IDs) > 0 {
			call.options["gpus"] = []string{"device=" + strings.Join(device.IDs, ",")}
		} else {
			call.options["gpus"] = []string{cmp.Or(device.Count, "all")}
		}
	}
	return call
}

// items returns a value, the values of a list, or a mapping as NAME=value.
func items(node *yaml.Node) []string {
	var list []string
	var table map[string]*string
	switch value, isText := textOf(node); {
	case isText:
		list = lists.AppendKnown(nil, value)
	case node.Decode(&table) == nil:
		for _, name := range slices.Sorted(maps.Keys(table)) {
			if value := table[name]; value != nil {
				name += "=" + *value
			}
			list = append(list, name)
		}
	default:
		_ = node.Decode(&list) // Entries in the long syntax are passed over.
	}
	return lists.Mapped(list, interpolate)
}

// textOf returns a single value, also through an alias. One that is null or absent is "".
func textOf(node *yaml.Node) (text string, ok bool) {
	err := node.Decode(&text)
	return text, err == nil
}

// arguments returns a command, which Compose takes as a list or as one string of words.
func arguments(node *yaml.Node) []string {
	if words, isText := textOf(node); isText {
		return splitWords(interpolate(words))
	}
	return items(node)
}

var fallback = regexp.MustCompile(`\$\{\w+:?-([^{}]*)\}`)

// interpolate takes the stated fallback of each variable, and leaves the others as written.
func interpolate(text string) string {
	if !strings.Contains(text, "$") {
		return text
	}
	const dollar, deepest = "\x00", 4 // "$$" is a dollar that is left for the container's shell.
	text = strings.ReplaceAll(text, "$$", dollar)
	for range deepest {
		text = fallback.ReplaceAllString(text, "$1")
	}
	return strings.ReplaceAll(text, dollar, "$")
}
