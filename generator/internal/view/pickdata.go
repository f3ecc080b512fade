package view

import (
	"strconv"

	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/setup"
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
}

type pickShape struct {
	Phase   run.Phase  `json:"phase"`
	Context int        `json:"context"`
	Users   int        `json:"users"`
	Mean    bool       `json:"mean"`
	Status  run.Status `json:"status"`
	Reason  string     `json:"reason"`
	Cache   run.Cache  `json:"cache"`
	Label   string     `json:"label"`
}

type pickRun struct {
	ID     string   `json:"id"`
	About  string   `json:"about"`
	Model  string   `json:"model"`
	GPU    string   `json:"gpu"`
	Port   int      `json:"port"`
	Launch string   `json:"launch"`
	Cells  rawArray `json:"cells"` // shape, speed per request and TTFT of each cell in turn
}

// A rawArray is the elements of a JSON array, each after a comma.
type rawArray []byte

func (a rawArray) MarshalJSON() ([]byte, error) {
	return append(append([]byte{'['}, a[min(1, len(a)):]...), ']'), nil
}

func (a rawArray) number(n run.Number) rawArray {
	if v, ok := n.Get(); ok {
		return strconv.AppendFloat(append(a, ','), v, 'f', -1, 64)
	}
	return append(a, ",null"...)
}

// NewPickData gathers the data of runs. Figures keep every digit, so that the
// page and the command never fall on different sides of a limit.
func NewPickData(runs []*run.Run, currency string) *PickData {
	type identity struct {
		pickShape
		key run.Key
	}
	data := &PickData{Models: map[string]string{}, GPUs: map[string]string{}, Runs: make([]pickRun, len(runs))}
	shapes := map[identity]int{}
	for i, r := range runs {
		cells := append(compare.LoadCells(r), compare.ColdPrefills(r)...)
		figures := make(rawArray, 0, 40*len(cells))
		for _, m := range cells {
			shape := identity{pickShape{m.Phase, m.Context, m.Concurrency, m.MeanLengths, m.Status, m.Reason, m.Cache, ""}, m.Key}
			index, known := shapes[shape]
			if !known {
				index, shapes[shape] = len(shapes), len(shapes)
				shape.Label = compare.LoadLabel(m)
				data.Shapes = append(data.Shapes, shape.pickShape)
			}
			figures = rawArray(strconv.AppendInt(append(figures, ','), int64(index), 10)).number(m.PerRequestTPS).number(m.TTFTMs)
		}
		data.Runs[i] = pickRun{
			r.ID, about(r, currency), listName(data.Models, setup.Model(r)), listName(data.GPUs, setup.GPU(r)),
			compare.ServerPort(r), CommandText(r.Launch), figures,
		}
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
