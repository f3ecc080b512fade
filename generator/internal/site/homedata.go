package site

import (
	"bytes"

	"benchsite/generator/internal/answer/export"
	"benchsite/generator/internal/answer/ranking"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/script"
	"benchsite/generator/internal/site/facet"
)

// planHomeData plans runs.json, and the scripts that carry the home page's
// data: one that lists the runs, and one of figures for each cell.
func (s *Site) planHomeData(cells []ranking.SharedCell, first run.Key, entries func() func(*run.Run) ranking.Entry, filters func() []facet.Filter) {
	s.add("runs.json", func(buf *bytes.Buffer) error { return export.Index(buf, s.Runs) })

	cells = ranking.Offered(cells, first)
	offered := make([]rankingCell, len(cells))
	for i, c := range cells {
		id := ranking.CellID(c.Key)
		offered[i] = rankingCell{id, ranking.CellName(c.Key), c.Phase.Label(), units.Row(c.Key), units.Load(c.Key)}
		s.add("data/rank/"+id+".js", func(buf *bytes.Buffer) error {
			return script.WriteData(buf, "rank/"+id, ranking.Readings(s.Runs, c.Key))
		})
	}
	s.add("data/runs.js", func(buf *bytes.Buffer) error {
		type listed struct {
			ranking.Entry
			Tags []string `json:"tags,omitempty"`
		}
		runs := lists.Mapped(s.Runs, func(r *run.Run) listed { return listed{entries()(r), r.Tags} })
		sets, setOf := ranking.CellSets(cells, len(s.Runs))
		return script.WriteData(buf, "runs", struct {
			Runs      []listed        `json:"runs"`
			Filters   []facet.Filter  `json:"filters"`
			Cells     []rankingCell   `json:"cells"`
			Threshold float64         `json:"threshold"`
			More      []facet.Filter  `json:"moreFilters"`
			Metrics   []metric.Metric `json:"metrics"`
			CellSets  [][]int         `json:"cellSets"`
			SetOf     []int           `json:"setOf"`
		}{runs, filters(), offered, s.Config.Compare.Threshold, facet.MoreFilters(s.Runs), ranking.ListedMetrics, sets, setOf})
	})
}

// A rankingCell is a cell that the reader can rank by.
type rankingCell struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Phase string `json:"phase"`
	Row   string `json:"row"`
	Load  string `json:"load"`
}
