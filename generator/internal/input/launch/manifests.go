package launch

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/engines"
	"benchsite/generator/internal/input/mask"
)

// A container is the part of a Kubernetes container that says how a program starts.
type container struct {
	Image         string
	Command, Args []string
	Env           []struct {
		Name  string
		Value *string
	}
}

// podContainers returns what the containers of a Kubernetes manifest run, or nil for other text.
func podContainers(text string) []invocation {
	if !strings.Contains(text, "containers:") {
		return nil
	}
	var calls []invocation
	for _, document := range yamlDocuments(text) {
		if len(calls) >= maxCalls {
			break
		}
		for _, c := range containersIn(document) {
			call := invocation{image: c.Image, args: slices.Concat(c.Command, c.Args), env: map[string]string{}, options: map[string][]string{"entrypoint": c.Command}}
			for _, variable := range c.Env {
				call.env[variable.Name] = *cmp.Or(variable.Value, new("$"+variable.Name))
			}
			calls = append(calls, unwrap(call, 0)...)
		}
	}
	return calls
}

// yamlDocuments returns the documents of a text, up to the first that is broken.
func yamlDocuments(text string) (documents []*yaml.Node) {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for document := new(yaml.Node); decoder.Decode(document) == nil; document = new(yaml.Node) {
		documents = append(documents, document)
	}
	return documents
}

func containersIn(node *yaml.Node) []container {
	var all []container
	for i, child := range node.Content {
		if node.Kind == yaml.MappingNode && i%2 == 1 && node.Content[i-1].Value == "containers" && child.Kind == yaml.SequenceNode {
			var list []container
			_ = child.Decode(&list) // A field of the wrong type costs only that field.
			all = append(all, list...)
		} else {
			all = append(all, containersIn(child)...)
		}
	}
	return all
}

var (
	opensDockerfile = regexp.MustCompile(`^(\s*(#|ARG ).*\n)*\s*FROM `)
	instruction     = regexp.MustCompile(`(?mi)^[ \t]*(FROM|ARG|ENV|USER|ENTRYPOINT|CMD)[ \t]+(.*)`)
)

// dockerfileCommand returns what the last stage of a Dockerfile runs, or nil for other text.
// The image is not the one that it starts from.
func dockerfileCommand(text string) []invocation {
	if !strings.Contains(text, "FROM ") || !opensDockerfile.MatchString(text) {
		return nil
	}
	var base, exports string
	var earlier []invocation // They start nothing, but their variables may hold secrets.
	parts := map[string][]string{}
	for _, m := range instruction.FindAllStringSubmatch(strings.ReplaceAll(text, "\\\n", " "), maxCalls) {
		var words []string
		switch verb := strings.ToUpper(m[1]); {
		case verb == "FROM":
			earlier = append(earlier, shellCalls(exports+"true", nil, 0)...)
			base, exports, parts = m[2], "", map[string][]string{}
		case verb == "ENV":
			exports += "export " + dockerfileVariables(m[2]) + "\n"
		case verb == "USER":
			earlier = append(earlier, invocation{private: mask.InValue("user", strings.TrimSpace(m[2]))})
		case verb == "ARG":
			exports += m[2] + "\n"
		case json.Unmarshal([]byte(m[2]), &words) == nil:
			parts[verb] = words
		default:
			parts[verb] = []string{"sh", "-c", m[2]}
		}
	}
	if base == "" {
		return nil
	}
	call := invocation{args: slices.Concat(parts["ENTRYPOINT"], parts["CMD"]), env: map[string]string{}}
	if e := engines.OfImage(base); e.Name != "" && len(call.args) > 0 && mask.IsFlag(call.args[0]) {
		call.args = append(strings.Fields(e.Starts[0]), call.args...)
	}
	for _, set := range shellCalls(exports+"true", nil, 0) {
		maps.Copy(call.env, set.env)
		call.private, call.assigned = append(call.private, set.private...), append(call.assigned, set.assigned...)
	}
	return append(unwrap(call, 0), earlier...)
}

// dockerfileVariables writes the older form of ENV, a name and then its value, as NAME=value.
func dockerfileVariables(line string) string {
	name, value, _ := strings.Cut(strings.ReplaceAll(line, "\t", " "), " ")
	if strings.Contains(name, "=") {
		return line
	}
	return name + `="` + strings.Trim(strings.TrimSpace(value), `"'`) + `"`
}

var unitLine = regexp.MustCompile(`(?m)^[ \t]*(ExecStart|Environment|EnvironmentFile|User)=[-+!]*(.*)`)

// unitScript turns a systemd unit into the script that it amounts to and the files of
// its variables. It leaves other text as it is.
func unitScript(unit string) (script string, envFiles []string) {
	if !strings.Contains(unit, "ExecStart=") {
		return unit, nil
	}
	var exports, commands strings.Builder
	for _, m := range unitLine.FindAllStringSubmatch(strings.ReplaceAll(unit, "\\\n", " "), maxCalls) {
		switch m[1] {
		case "ExecStart":
			commands.WriteString(m[2] + "\n")
		case "EnvironmentFile":
			envFiles = append(envFiles, strings.TrimSpace(m[2]))
		case "User":
			exports.WriteString("sudo -u " + text.ShellWord(strings.TrimSpace(m[2])) + " true\n")
		default:
			for _, variable := range splitWords(m[2]) {
				if name, value, _ := strings.Cut(variable, "="); assignment.MatchString(variable) {
					exports.WriteString("export " + name + "=" + text.ShellWord(value) + "\n")
				}
			}
		}
	}
	if commands.Len() == 0 {
		return unit, nil
	}
	return exports.String() + commands.String(), envFiles
}
