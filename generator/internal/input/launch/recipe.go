package launch

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"benchsite/generator/internal/input/engines"
	"benchsite/generator/internal/input/mask"
)

// A recipe is a launch as sparkrun and spark-vllm-docker write one.
type recipe struct {
	Model     string
	Revision  string `yaml:"model_revision"`
	Runtime   string
	Container string
	Command   string
	Defaults  map[string]yaml.Node
	Env       map[string]string
}

// recipeNames maps the names that recipes use for every engine to each engine's own.
var recipeNames = map[*engines.Engine]map[string]string{
	engines.VLLM: {"tensor_parallel": "tp", "pipeline_parallel": "pp", "data_parallel": "dp"},
	engines.SGLang: {
		"tensor_parallel": "tp", "pipeline_parallel": "pp", "data_parallel": "dp",
		"gpu_memory_utilization": "mem-fraction-static", "max_model_len": "context-length",
	},
	engines.LlamaCPP: {"max_model_len": "ctx-size", "served_model_name": "alias"},
}

// recipeCommand returns what a recipe runs, or nil for other text.
func recipeCommand(text string) []invocation {
	if !strings.Contains(text, "defaults:") && !strings.Contains(text, "command:") {
		return nil
	}
	var r recipe
	_ = yaml.Unmarshal([]byte(text), &r) // A field of the wrong type costs only that field.
	if r.Command == "" && (r.Model == "" || r.Defaults == nil) {
		return nil
	}
	call := invocation{image: r.Container, env: map[string]string{}}
	values := map[string]string{"model": r.Model, "model_revision": r.Revision}
	for _, name := range slices.Sorted(maps.Keys(r.Defaults)) {
		values[name] = strings.Join(yamlValues(r.Defaults[name]), " ")
		call.private = append(call.private, mask.InValue(name, values[name])...)
	}
	for name, value := range r.Env {
		call.env[name] = fill(value, values)
	}
	if r.Command == "" {
		call.args = r.arguments(values)
		return []invocation{call}
	}
	return call.inner(fill(r.Command, values), 0)
}

// arguments returns the command of a recipe that has none, in which each default is a flag.
func (r recipe) arguments(values map[string]string) []string {
	e := engines.Named(cmp.Or(r.Runtime, "vllm"))
	args := []string{r.Runtime}
	if e.Name != "" {
		args = strings.Fields(e.Starts[0])
	}
	args = append(args, "--model="+r.Model)
	if r.Revision != "" {
		args = append(args, "--revision="+r.Revision)
	}
	for _, name := range slices.Sorted(maps.Keys(r.Defaults)) {
		args = append(args, "--"+cmp.Or(recipeNames[e][name], name)+"="+fill(values[name], values))
	}
	return args
}

var (
	recipePlaceholder = regexp.MustCompile(`\$?\{(?:config\.)?\w+\}`)
	// doubledBrace captures one brace of a pair, or a whole placeholder, whose braces pair with no other.
	doubledBrace = regexp.MustCompile(`(\{)\{|(\{\w+\})|(\})\}`)
)

// fill replaces the placeholders that have a value, which may hold further
// ones. A template that doubles the braces of its JSON gets them single.
func fill(template string, values map[string]string) string {
	const deepest = 4
	if strings.Contains(template, "{{") {
		template = doubledBrace.ReplaceAllString(template, "$1$2$3")
	}
	for range deepest {
		size := len(template)
		template = recipePlaceholder.ReplaceAllStringFunc(template, func(placeholder string) string {
			value := values[strings.TrimPrefix(strings.Trim(placeholder, "{}"), "config.")]
			if size += len(value); size > maxExpanded {
				return placeholder
			}
			return cmp.Or(value, placeholder)
		})
	}
	return template
}
