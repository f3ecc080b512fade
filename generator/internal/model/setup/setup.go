package setup

import (
	"regexp"
	"strings"

	"benchsite/generator/internal/model/run"
)

// A Setting is one thing about a setup that can change its speed.
type Setting struct {
	Group Group
	Name  string
	Label string // the name for people
	Value string // for people
	Key   string // equal between two spellings of one value
	// Incidental and Open are as in [run.Setting].
	Incidental, Open bool
}

// A Setup is all that is known of what a run served, on what and how.
type Setup struct {
	Run *run.Run
	// Settings are in the order of [Dimensions], then the owner's own and the
	// launch's, each by name. An own setting replaces the flag of its name.
	Settings []Setting
}

// Of returns a run's setup.
func Of(r *run.Run) *Setup {
	list := make([]Setting, 0, len(Dimensions)/2+len(r.Settings)+len(r.Launch.Settings))
	for i := range Dimensions {
		if d := &Dimensions[i]; d.Setting != "" {
			if value := d.Of(r); value.Key != "" {
				list = append(list, Setting{Group: d.Group, Name: d.Setting, Label: d.Label, Value: value.Label, Key: value.Key})
			}
		}
	}
	for _, s := range r.Settings {
		list = append(list, Setting{GroupOwn, s.Name, s.Name, s.Value, s.Value, s.Incidental, s.Open})
	}
	for _, s := range r.Launch.Settings {
		if _, stated := findSetting(r.Settings, s.Name); !stated {
			list = append(list, Setting{GroupLaunch, s.Name, s.Name, s.Value, s.Value, s.Incidental, s.Open})
		}
	}
	return &Setup{r, list}
}

// Described reports whether a setting is one of [Dimensions], which a run may
// merely fail to record. Any other is a choice, and one that is absent was not made.
func (g Group) Described() bool { return g != GroupOwn && g != GroupLaunch }

// HasLaunch reports whether anything is recorded of how a run's engine was started.
func HasLaunch(r *run.Run) bool { return len(r.Launch.Settings) > 0 }

// Family returns the key of a run's model without the words that name its
// quantization, so that "llama-8b-fp8" and "llama-8b-awq" are one model.
func Family(r *run.Run) string {
	model := Model(r).Key
	if dropped := strings.Join(Words(r.Engine.Quantization), "-"); dropped != "" {
		model = strings.Trim(strings.Replace("-"+model+"-", "-"+dropped+"-", "-", 1), "-")
	}
	return quantizationSuffix.ReplaceAllString(model, "")
}

var quantizationSuffix = regexp.MustCompile(`(?:-(?:gguf|awq|gptq|exl[23]|(?:nv|mx)?fp(?:4|8|16)|bf16|int[48]|w\d+a\d+|[48]bit))+$`)

// Title names what a run served and with what: "Qwen3-8B on RTX 3090, vLLM".
func Title(r *run.Run) string {
	title := Model(r).Label
	if machine := Machine(r).Label; machine != "" {
		title += " on " + machine
	}
	if engine := Engine(r).Label; engine != "" {
		title += ", " + engine
	}
	return title
}
