package launch

import (
	"encoding/json"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/engines"
	"benchsite/generator/internal/model/run"
)

// workingFolder matches the ways to write the folder in which a command was given.
var workingFolder = regexp.MustCompile(`^(?:\$\{?PWD\}?|\$\(pwd\))`)

// namedFiles lists the files from which a call takes options.
func (call invocation) namedFiles(e *engines.Engine, flags engines.FlagSet) []string {
	var names []string
	for _, name := range call.envFiles {
		names = append(names, cleanPath(name))
	}
	return lists.AppendKnown(names, call.configFile(e, flags))
}

func cleanPath(name string) string {
	return path.Clean(workingFolder.ReplaceAllLiteralString(strings.ReplaceAll(name, `\`, "/"), "."))
}

// configFile returns the file that --config names, as it is called outside any container.
func (call invocation) configFile(e *engines.Engine, flags engines.FlagSet) string {
	name := flags["config"]
	if name == "" || !e.ReadsConfig {
		return ""
	}
	for _, volume := range call.options["volume"] {
		outside, inside, _ := strings.Cut(volume, ":")
		inside, _, _ = strings.Cut(inside, ":")
		if rest, ok := strings.CutPrefix(name+"/", path.Clean(inside)+"/"); ok && inside != "" {
			return cleanPath(outside + "/" + rest)
		}
	}
	return cleanPath(name)
}

// addConfig adds the flags of the --config file, if that was read. It then
// returns the flag as an incidental setting, since only the contents count.
func (call invocation) addConfig(e *engines.Engine, flags engines.FlagSet) []run.Setting {
	content, ok := call.files[call.configFile(e, flags)]
	var options map[string]yaml.Node
	if !ok || yaml.Unmarshal([]byte(content), &options) != nil {
		return nil
	}
	stated := engines.FlagSet{}
	for _, name := range slices.Sorted(maps.Keys(options)) {
		e.Set(stated, name, yamlValues(options[name]))
	}
	given := []run.Setting{{Name: "config", Value: flags["config"], Incidental: true}}
	maps.Copy(stated, flags)
	maps.Copy(flags, stated)
	return given
}

// yamlValues returns a value of YAML as the arguments of a flag, with a mapping as JSON.
func yamlValues(node yaml.Node) []string {
	var list []string
	if node.Kind == yaml.ScalarNode {
		return []string{node.Value}
	}
	if node.Decode(&list) == nil {
		return list
	}
	var value any
	_ = node.Decode(&value) // What cannot be decoded is null.
	data, _ := json.Marshal(value)
	return []string{strings.Trim(string(data), `"`)}
}

// environment returns a call's variables, over those of the files that were read.
func (call invocation) environment() map[string]string {
	env := map[string]string{}
	for _, file := range call.envFiles {
		name := cleanPath(file)
		for line := range strings.Lines(call.files[name]) {
			line = strings.TrimPrefix(strings.TrimSpace(line), "export ")
			variable, value, _ := strings.Cut(withoutComment(line), "=")
			if assignment.MatchString(line) && (!hiddenName.MatchString(name) || tuning.MatchString(variable)) {
				env[variable] = strings.Trim(strings.TrimSpace(value), `"'`)
			}
		}
	}
	maps.Copy(env, call.env)
	return env
}

// hiddenName matches a file like .env, where people keep what must not be shared.
var hiddenName = regexp.MustCompile(`(?:^|/)\.[^./]`)
