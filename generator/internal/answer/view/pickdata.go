package view

import (
	"strconv"

	"benchsite/generator/internal/answer/compare"
	"benchsite/generator/internal/answer/words"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

// PickData is what the pick page's script needs to answer any demand. Its
// types are mirrored in the theme's pick-rules.js.
type PickData struct {
	// Shapes holds each cell without its figures once, as most runs share them.
	Shapes []pickShape `json:"shapes"`
	// Models and GPUs map the keys that runs are filtered by to their labels.
	Models map[string]string `json:"models"`
	GPUs   map[string]string `json:"gpus"`
	Runs   []pickRun         `json:"runs"`
	// Figures names those that not every cell has, such as "ttft99".
	Figures []string `json:"figures"`

	Phrases        map[string]string `json:"phrases"`
	Percentiles    []int             `json:"percentiles"`
	LeastCompleted float64           `json:"leastCompleted"`
}

type pickShape struct {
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
	// Has holds a bit for each of [PickData.Figures] that the cell has.
	Has int `json:"has,omitempty"`
}

type pickRun struct {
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
	// Cells and Rated hold the shape, speed per request and TTFT of each cell in
	// turn, and Figures the further figures of all of them.
	Cells   numbers `json:"cells"`
	Rated   numbers `json:"rated,omitempty"`
	Figures numbers `json:"figures,omitempty"`
}

// A pickFigure is one that not every cell has.
type pickFigure struct {
	name string
	of   func(*run.Measurement) run.Number
}

var pickFigures = func() []pickFigure {
	list := []pickFigure{
		{"latency", func(m *run.Measurement) run.Number { return m.LatencyMs }},
		{"completed", func(m *run.Measurement) run.Number {
			if m.RequestRate == 0 {
				return run.Number{}
			}
			return m.RequestsPerS
		}},
	}
	for _, l := range compare.Limits {
		for _, p := range compare.Percentiles {
			list = append(list, pickFigure{string(l) + strconv.Itoa(p), func(m *run.Measurement) run.Number { return l.Of(m, p) }})
		}
	}
	return list
}()

// NewPickData gathers the data of runs. Figures keep every digit, so that the
// page and the command never fall on different sides of a limit.
func NewPickData(runs []*run.Run, currency string, name func(*run.Run) string) *PickData {
	type identity struct {
		pickShape
		key run.Key
	}
	data := &PickData{
		Models: map[string]string{}, GPUs: map[string]string{}, Runs: make([]pickRun, len(runs)),
		Phrases: words.PickPhrases, Percentiles: compare.Percentiles, LeastCompleted: compare.LeastCompleted,
		Figures: lists.Mapped(pickFigures, func(f pickFigure) string { return f.name }),
	}
	shapes := map[identity]int{}
	write := func(cells []*run.Measurement, further *numbers) numbers {
		list := make(numbers, 0, 3*len(cells))
		for _, m := range cells {
			speed, mean := compare.SpeedEach(m)
			shape := identity{pickShape{m.Phase, m.Context, m.Concurrency, m.RequestRate, m.MeanLengths, m.Status, m.Reason, m.Cache, "", mean, 0}, m.Key}
			for bit, figure := range pickFigures {
				if value := figure.of(m); value.Known() {
					shape.Has |= 1 << bit
					*further = append(*further, value)
				}
			}
			index, known := shapes[shape]
			if !known {
				index, shapes[shape] = len(shapes), len(shapes)
				shape.Label = words.LoadLabel(m.Key)
				data.Shapes = append(data.Shapes, shape.pickShape)
			}
			list = append(list, run.Of(float64(index)), speed, m.TTFTMs)
		}
		return list
	}
	for i, r := range runs {
		p := pickRun{
			ID: r.ID, Name: name(r), About: about(r, name(r), currency),
			Model: listName(data.Models, setup.Model(r)), GPU: listName(data.GPUs, setup.GPU(r)),
			Port: words.ServerPort(r), Launch: CommandText(r.Launch), Attempt: words.AttemptReason(r), NeverRan: compare.NeverRan(r),
		}
		p.Cells = write(append(compare.LoadCells(r, false), compare.ColdPrefills(r)...), &p.Figures)
		p.Rated = write(compare.LoadCells(r, true), &p.Figures)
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
