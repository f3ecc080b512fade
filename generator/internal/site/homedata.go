package site

import (
	"bytes"
	"encoding/binary"
	"maps"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/answer/export"
	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/answer/ranking"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
)

// mostRankingCells bounds the files of a site whose runs have few cells in common.
const mostRankingCells = 500

// A filter narrows the home page's list. Name is its parameter in the URL.
type filter struct {
	Name    string   `json:"name"`
	Label   string   `json:"label"`
	Options []option `json:"options"`
}

// An option of a filter, with the indexes of the runs that it keeps.
type option struct {
	Value string `json:"value"`
	Label string `json:"label"`
	Runs  []int  `json:"runs"`
}

// A rankingCell is a cell that the reader can rank by.
type rankingCell struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Phase string `json:"phase"`
	Row   string `json:"row"`
	Load  string `json:"load"`
}

// planHomeData plans runs.json, and the scripts that carry the home page's
// data: one that lists the runs, and one of figures for each cell.
func (s *Site) planHomeData(cells []ranking.SharedCell, first run.Key, entries func() func(*run.Run) ranking.Entry, filters func() []filter) {
	s.add("runs.json", func(buf *bytes.Buffer) error { return export.Index(buf, s.Runs) })

	cells = slices.Clone(cells)
	for i := len(cells) - 1; i >= mostRankingCells; i-- {
		if cells[i].Key != first {
			cells = slices.Delete(cells, i, i+1)
		}
	}
	slices.SortFunc(cells, func(a, b ranking.SharedCell) int { return a.Compare(b.Key) })
	offered := make([]rankingCell, len(cells))
	for i, c := range cells {
		id := cellID(c.Key)
		offered[i] = rankingCell{id, ranking.CellName(c.Key), c.Phase.Label(), units.Row(c.Key), units.Load(c.Key)}
		s.add("data/rank/"+id+".js", func(buf *bytes.Buffer) error {
			return writeDataScript(buf, "rank/"+id, s.readings(c.Key))
		})
	}
	s.add("data/runs.js", func(buf *bytes.Buffer) error {
		type listed struct {
			ranking.Entry
			Tags []string `json:"tags,omitempty"`
		}
		runs := lists.Mapped(s.Runs, func(r *run.Run) listed { return listed{entries()(r), r.Tags} })
		sets, setOf := cellSets(cells, len(s.Runs))
		return writeDataScript(buf, "runs", struct {
			Runs      []listed        `json:"runs"`
			Filters   []filter        `json:"filters"`
			Cells     []rankingCell   `json:"cells"`
			Threshold float64         `json:"threshold"`
			More      []filter        `json:"moreFilters"`
			Metrics   []metric.Metric `json:"metrics"`
			CellSets  [][]int         `json:"cellSets"`
			SetOf     []int           `json:"setOf"`
		}{runs, filters(), offered, s.Config.Compare.Threshold, s.moreFilters(), ranking.ListedMetrics, sets, setOf})
	})
}

// writeDataScript writes a value as the script that site.js's loadData(name) loads.
func writeDataScript(buf *bytes.Buffer, name string, value any) error {
	return writeCall(buf, "siteData.set(...", []any{name, value})
}

// cellID names a cell in a URL and as a file: "decode-16384-4", "end_to_end-1024-out128-rate0.5".
func cellID(k run.Key) string {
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

// readings returns for each run that has a cell its id, and then the cell's
// [view.ListedMetrics] with their noise if any, or why it cannot be ranked. Ids,
// not indexes, keep a stale file in a cache from giving a run another's figures.
func (s *Site) readings(cell run.Key) [][]any {
	readings := [][]any{}
	for _, r := range s.Runs {
		switch m := match.Find(r, cell); {
		case m == nil:
		case m.Status == run.Valid:
			figures := lists.Mapped(ranking.ListedMetrics, func(listed metric.Metric) run.Number { return listed.Of(r, m) })
			reading := []any{r.ID, figures}
			noise := lists.Mapped(ranking.ListedMetrics, func(listed metric.Metric) run.Number { return listed.Noise(r, m) })
			if slices.ContainsFunc(noise, run.Number.Known) {
				reading = append(reading, noise)
			}
			readings = append(readings, reading)
		default:
			readings = append(readings, []any{r.ID, ranking.WhyApart(m)})
		}
	}
	return readings
}

// filters returns the first filters, of those that would tell any runs apart.
func (s *Site) filters() []filter {
	var filters []filter
	add := func(name, label string, namesOf func(*run.Run) []setup.Name) {
		if f, ok := s.newFilter(name, label, namesOf); ok {
			filters = append(filters, f)
		}
	}
	plain := func(text string) setup.Name { return setup.Name{Key: strings.ToLower(text), Label: text} }
	for _, f := range s.facets {
		add(f.parameter, f.noun, func(r *run.Run) []setup.Name { return []setup.Name{f.groupOf[r].name()} })
	}
	add("quant", "Quantization", func(r *run.Run) []setup.Name { return []setup.Name{plain(r.Engine.Quantization)} })
	add("tag", "Tag", func(r *run.Run) (names []setup.Name) {
		for _, tag := range r.Tags {
			names = append(names, plain(tag))
		}
		return names
	})
	return filters
}

// takenParameters are those of the home page's address that no further filter may have.
var takenParameters = []string{"model", "gpu", "engine", "quant", "tag", "q", "at", "sort", "reverse", "tick", "shown", "phase", "row", "load"}

// moreFilters returns a filter for every other dimension that varies.
func (s *Site) moreFilters() []filter {
	filters := []filter{}
	for _, dim := range setup.Telling(s.Runs, takenParameters...) {
		if slices.Contains(takenParameters, dim.Name) {
			continue
		}
		if f, ok := s.newFilter(dim.Name, dim.Label, func(r *run.Run) []setup.Name { return []setup.Name{dim.Of(r)} }); ok {
			filters = append(filters, f)
		}
	}
	return filters
}

// newFilter reports whether the filter would tell any runs apart.
func (s *Site) newFilter(name, label string, namesOf func(*run.Run) []setup.Name) (filter, bool) {
	options := map[string]*option{}
	for i, r := range s.Runs {
		for _, n := range namesOf(r) {
			if options[n.Key] == nil {
				options[n.Key] = &option{Value: n.Key, Label: setup.Short(n.Label)}
			}
			options[n.Key].Runs = append(options[n.Key].Runs, i)
		}
	}
	delete(options, "")
	f := filter{Name: name, Label: label}
	for _, key := range slices.SortedFunc(maps.Keys(options), setup.Named(name).Compare) {
		f.Options = append(f.Options, *options[key])
	}
	return f, len(f.Options) > 1 || len(f.Options) == 1 && len(f.Options[0].Runs) < len(s.Runs)
}

// cellSets returns the distinct sets of cells that runs can be ranked at, and each run's set.
func cellSets(cells []ranking.SharedCell, runs int) (sets [][]int, setOf []int) {
	ofRun := make([][]int, runs)
	for i, c := range cells {
		for _, r := range c.Runs {
			ofRun[r] = append(ofRun[r], i)
		}
	}
	return distinct(ofRun)
}

// distinct returns each of lists once, and the place among those of every list.
func distinct[T int | int32](lists [][]T) (sets [][]T, places []int) {
	seen := map[string]int{}
	var key []byte
	for _, list := range lists {
		key = key[:0]
		for _, n := range list {
			key = binary.AppendUvarint(key, uint64(n))
		}
		place, ok := seen[string(key)]
		if !ok {
			place, seen[string(key)], sets = len(sets), len(sets), append(sets, append([]T{}, list...))
		}
		places = append(places, place)
	}
	return sets, places
}
