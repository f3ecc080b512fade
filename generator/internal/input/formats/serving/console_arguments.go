package serving

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/model/units"
)

// argumentKeys gives the JSON name of each argument that the JSON file would hold.
var argumentKeys = map[string]string{
	"model": "model_id", "backend": "backend", "label": "label", "tag": "tag", "num_prompts": "num_prompts", "dataset_name": "dataset_name",
	"request_rate": "request_rate", "max_concurrency": "max_concurrency", "burstiness": "burstiness",
	"random_input_len": "random_input_len", "random_output_len": "random_output_len",
	"ramp_up_strategy": "ramp_up_strategy", "ramp_up_start_rps": "ramp_up_start_rps", "ramp_up_end_rps": "ramp_up_end_rps",
}

var (
	namespaceArgument = regexp.MustCompile(`[( ](\w+)=(?:'([^']*)'|\[([^\]]*)\]|([\w.+-]+))`)
	metadataPair      = regexp.MustCompile(`'([^'=]+)=([^']*)'`)
	servingPrograms   = []string{"bench serve", "benchmark_serving.py", "bench_serving.py", "bench_serving", "benchmark.serving"}
)

// addArguments fills in what the block leaves out from the text above it: the
// tool's own echo of its arguments, or else a command. Only the listed arguments
// are taken, as others hold addresses and keys.
func (b servingBlock) addArguments(above []byte) {
	arguments := servingBlock{}
	if at := bytes.LastIndex(above, []byte("Namespace(")); at >= 0 {
		line, _, _ := bytes.Cut(above[at:min(len(above), at+pasted.MaxLine)], []byte("\n"))
		for _, m := range namespaceArgument.FindAllStringSubmatch(string(line), -1) {
			arguments[argumentKeys[m[1]]] = m[2] + m[4]
			if m[1] == "metadata" {
				for _, pair := range metadataPair.FindAllStringSubmatch(m[3], -1) {
					b["metadata."+pair[1]] = pair[2]
				}
			}
		}
		above = above[at:]
	} else if command := soleCommand(above); command != nil {
		if !slices.Contains(command, "--max-concurrency") && !slices.Contains(command, "--request-rate") {
			arguments["max_concurrency"] = "None"
		}
		for name, key := range argumentKeys {
			arguments[key] = cmp.Or(command.Value("--"+strings.ReplaceAll(name, "_", "-"), "--"+name), arguments[key])
		}
	}
	for _, line := range pasted.Lines(above) {
		if pasted.ContainsAny(line, "Traffic request rate", "Burstiness factor", "Maximum request concurrency") {
			key, value := labelled(line)
			arguments[key] = value
		}
	}
	for key, value := range arguments {
		// The block rounds its rate.
		better := b[key] == "" || key == "request_rate" && roundsTo(value, b[key])
		unset := value == "" || value == "None" && key != "max_concurrency" || strings.ContainsAny(value, "${<")
		if key != "" && better && !unset {
			b[key] = value
		}
	}
}

// soleCommand returns the command in a text, unless there are several, of which any may be the block's.
func soleCommand(above []byte) pasted.Command {
	for _, program := range servingPrograms {
		if command := pasted.LastCommand(above, program); command != nil {
			if pasted.LastCommand(above[:bytes.LastIndex(above, []byte(program))], program) != nil {
				return nil
			}
			return command
		}
	}
	return nil
}

func roundsTo(exact, printed string) bool {
	return fmt.Sprintf("%.2f", units.NumberIn(exact).Or(-1)) == printed
}
