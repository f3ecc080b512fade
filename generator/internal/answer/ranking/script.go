package ranking

import (
	"slices"
	"strconv"

	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/render/script"
)

// mostRankingCells bounds the files of a site whose runs have few cells in common.
const mostRankingCells = 500

// CellID names a cell in a URL and as a file: "decode-16384-4", "end_to_end-1024-out128-rate0.5".
func CellID(k run.Key) string {
	id := string(k.Phase) + "-" + strconv.Itoa(k.Context)
	if k.CachedTokens > 0 {
		id += "-cached" + strconv.Itoa(k.CachedTokens)
	}
	if k.OutputLength > 0 {
		id += "-out" + strconv.Itoa(k.OutputLength)
	}
	if k.RequestRate > 0 {
		id += "-rate" + strconv.FormatFloat(k.RequestRate, 'g', -1, 64)
	}
	if k.RequestRate == 0 || k.Concurrency > 0 {
		id += "-" + strconv.Itoa(k.Concurrency)
	}
	return id
}

// Readings returns for each run that has a cell its id, and then the cell's
// [ListedMetrics] with their noise if any, or why it cannot be ranked. Ids,
// not indexes, keep a stale file in a cache from giving a run another's figures.
func Readings(runs []*run.Run, cell run.Key) [][]any {
	readings := [][]any{}
	for _, r := range runs {
		switch m := match.Find(r, cell); {
		case m == nil:
		case m.Status == run.Valid:
			figures := lists.Mapped(ListedMetrics, func(listed metric.Metric) run.Number { return listed.Of(r, m) })
			reading := []any{r.ID, figures}
			noise := lists.Mapped(ListedMetrics, func(listed metric.Metric) run.Number { return listed.Noise(r, m) })
			if slices.ContainsFunc(noise, run.Number.Known) {
				reading = append(reading, noise)
			}
			readings = append(readings, reading)
		default:
			readings = append(readings, []any{r.ID, WhyApart(m)})
		}
	}
	return readings
}

// CellSets returns the distinct sets of cells that runs can be ranked at, and each run's set.
func CellSets(cells []SharedCell, runs int) (sets [][]int, setOf []int) {
	ofRun := make([][]int, runs)
	for i, c := range cells {
		for _, r := range c.Runs {
			ofRun[r] = append(ofRun[r], i)
		}
	}
	return script.Distinct(ofRun)
}

// Offered returns, in key order, the commonest of cells and the first to rank by.
func Offered(cells []SharedCell, first run.Key) []SharedCell {
	cells = slices.Clone(cells)
	for i := len(cells) - 1; i >= mostRankingCells; i-- {
		if cells[i].Key != first {
			cells = slices.Delete(cells, i, i+1)
		}
	}
	slices.SortFunc(cells, func(a, b SharedCell) int { return a.Compare(b.Key) })
	return cells
}
