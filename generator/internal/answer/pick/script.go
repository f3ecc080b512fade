package pick

import (
	"slices"
	"strconv"

	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/render/phrase"
	"benchsite/generator/internal/render/script"
)

// ScriptData is what the pick page's script needs to answer any demand. Its
// types are mirrored in the theme's pick-rules.js.
type ScriptData struct {
	// Shapes holds each cell without its figures once, as most runs share them.
	Shapes []cellShape `json:"shapes"`
	// Models and GPUs map the keys that runs are filtered by to their labels.
	Models map[string]string `json:"models"`
	GPUs   map[string]string `json:"gpus"`
	Runs   []scriptRun       `json:"runs"`
	// Figures names those that not every cell has, such as "ttft99".
	Figures []string `json:"figures"`

	Phrases        map[string]string `json:"phrases"`
	Percentiles    []int             `json:"percentiles"`
	LeastCompleted float64           `json:"leastCompleted"`
}

type cellShape struct {
	Phase   run.Phase  `json:"phase"`
	Context int        `json:"context"`
	Users   int        `json:"users"`
	Rate    float64    `json:"rate,omitempty"`
	Mean    bool       `json:"mean"` // of the lengths
	Status  run.Status `json:"status"`
	Reason  string     `json:"reason"`
	Cache   run.Cache  `json:"cache"`
	Label   string     `json:"label"`
	// MeanSpeed is set when the speed per request is a mean.
	MeanSpeed bool `json:"meanSpeed,omitempty"`
	// Has holds a bit for each of [ScriptData.Figures] that the cell has.
	Has int `json:"has,omitempty"`
}

type scriptRun struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	About  string `json:"about"`
	Model  string `json:"model"`
	GPU    string `json:"gpu"`
	Port   int    `json:"port"`
	Launch string `json:"launch"`
	// Attempt says why an attempt failed, and NeverRan that none got further.
	Attempt  string `json:"attempt,omitempty"`
	NeverRan bool   `json:"neverRan,omitempty"`
	// Cells holds the shape, speed per request and TTFT of each cell in
	// turn, and Figures the further figures of all of them.
	Cells   script.Numbers `json:"cells"`
	Figures script.Numbers `json:"figures,omitempty"`
}

// An extraFigure is one that not every cell has.
type extraFigure struct {
	name string
	of   func(*run.Measurement) run.Number
}

var extraFigures = func() []extraFigure {
	list := []extraFigure{
		{"latency", func(m *run.Measurement) run.Number { return m.LatencyMs }},
		{"completed", func(m *run.Measurement) run.Number {
			if m.RequestRate == 0 {
				return run.Number{}
			}
			return m.RequestsPerS
		}},
	}
	for _, l := range Limits {
		for _, p := range Percentiles {
			list = append(list, extraFigure{string(l) + strconv.Itoa(p), func(m *run.Measurement) run.Number { return l.Of(m, p) }})
		}
	}
	return list
}()

// NewScriptData gathers the data of runs. Figures keep every digit, so that the
// page and the command never fall on different sides of a limit.
func NewScriptData(runs []*run.Run, currency string, name func(*run.Run) setup.Label) *ScriptData {
	type identity struct {
		cellShape
		key run.Key
	}
	data := &ScriptData{
		Models: map[string]string{}, GPUs: map[string]string{}, Runs: make([]scriptRun, len(runs)),
		Phrases: phrases, Percentiles: Percentiles, LeastCompleted: match.LeastCompleted,
		Figures: lists.Mapped(extraFigures, func(f extraFigure) string { return f.name }),
	}
	shapes := map[identity]int{}
	write := func(cells []*run.Measurement, further *script.Numbers) script.Numbers {
		list := make(script.Numbers, 0, 3*len(cells))
		for _, m := range cells {
			speed, mean := SpeedEach(m)
			shape := identity{cellShape{m.Phase, m.Context, m.Concurrency, m.RequestRate, m.MeanLengths, m.Status, m.Reason, m.Cache, "", mean, 0}, m.Key}
			for bit, figure := range extraFigures {
				if value := figure.of(m); value.Known() {
					shape.Has |= 1 << bit
					*further = append(*further, value)
				}
			}
			index, known := shapes[shape]
			if !known {
				index, shapes[shape] = len(shapes), len(shapes)
				shape.Label = LoadLabel(m.Key)
				data.Shapes = append(data.Shapes, shape.cellShape)
			}
			list = append(list, run.Of(float64(index)), speed, m.TTFTMs)
		}
		return list
	}
	for i, r := range runs {
		p := scriptRun{
			ID: r.ID, Name: name(r).String(), About: about(r, name(r).String(), currency),
			Model: listName(data.Models, setup.Model(r)), GPU: listName(data.GPUs, setup.GPU(r)),
			Port: ServerPort(r), Launch: phrase.CommandText(r.Launch), Attempt: phrase.AttemptReason(r), NeverRan: NeverRan(r),
		}
		p.Cells = write(slices.Concat(LoadCells(r, false), ColdPrefills(r), LoadCells(r, true)), &p.Figures)
		data.Runs[i] = p
	}
	return data
}

// listName records a known name under its first spelling, and returns its key.
func listName(names map[string]string, name setup.Name) string {
	if _, listed := names[name.Key]; !listed && name.Key != "" {
		names[name.Key] = name.Label
	}
	return name.Key
}
