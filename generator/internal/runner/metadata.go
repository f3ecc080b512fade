package runner

import (
	"fmt"
	"strings"

	"github.com/BurntSushi/toml"
)

// metadata returns a run.toml for the user to complete. What was detected is
// shown in comments, so that the page goes on labelling it as detected.
func (s *session) metadata() string {
	var out strings.Builder
	hint := func(key string, value any) {
		fmt.Fprint(&out, "# ", assignment(key, value))
	}
	state := func(key, value string) {
		if value == "" {
			hint(key, value)
		} else {
			out.WriteString(assignment(key, value))
		}
	}
	r, h := s.result, s.result.Hardware
	out.WriteString("# What the page says about this run. The comments show what run.json recorded;\n" +
		"# take the # off a line to fill it in or to correct it.\n\n")
	state("title", r.Title)
	state("notes", r.Notes)
	state("baseline", r.Baseline)
	hint("tags", append([]string{}, r.Tags...))

	out.WriteString("\n[model]\n")
	hint("name", r.Model.Label())
	hint("repo", r.Model.Repo)
	hint("revision", "")

	out.WriteString("\n[hardware]\n")
	hint("gpu", h.GPU)
	hint("gpu_count", h.GPUCount)
	hint("vram_gb", h.VRAMGB.Or(0))
	hint("driver", h.Driver)
	hint("power_limit_w", h.PowerLimitW.Or(0))
	hint("cpu", h.CPU)
	hint("ram_gb", h.RAMGB.Or(0))
	hint("os", h.OS)
	hint("price_per_hour", h.PricePerHour.Or(0))

	out.WriteString("\n[engine]\n")
	hint("name", r.Engine.Name)
	hint("version", r.Engine.Version)
	hint("quantization", r.Engine.Quantization)
	hint("backend", "")
	hint("build", "")

	out.WriteString("\n[launch]\n")
	state("command", r.Launch.Command)

	if len(r.Settings) > 0 {
		out.WriteString("\n[settings]\n")
	}
	for _, setting := range r.Settings {
		state(setting.Name, setting.Value)
	}
	return out.String()
}

func assignment(key string, value any) string {
	line, _ := toml.Marshal(map[string]any{key: value}) // Texts and numbers always encode.
	return string(line)
}
