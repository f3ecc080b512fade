package explore

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"
	"sync"

	"benchsite/generator/internal/answer/overview"
	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/render/script"
)

// readingsPerFile bounds a file of figures, so that a question loads little that it does not need.
const readingsPerFile = 8000

// Files writes the data of the explore page: an index of the dimensions,
// and for some kinds of cell at a time a file of whose they are, and one of each metric.
type Files struct {
	*query.Data
	metrics []metric.Metric
	// ofRun has the indexes of the metrics that each run has.
	ofRun [][]int
	// cells holds the cells of each kind, and fileOf each kind's file.
	cells  [][]runCell
	fileOf []int
	// stamp tells the files of one build from another's, which a cache may mix.
	stamp func() uint32
}

type runCell struct {
	*run.Measurement
	run       int32
	hasSpread bool
}

// New sorts the cells of a site into files.
func New(data *query.Data, currency string) *Files {
	e := &Files{Data: data, cells: make([][]runCell, len(data.Kinds)), ofRun: make([][]int, len(data.Runs))}
	for i, r := range data.Runs {
		for j, kind := range data.KindOf[i] {
			cell := &r.Measurements[j]
			e.cells[kind] = append(e.cells[kind], runCell{cell, int32(i), cell.HasSpread()})
		}
		e.ofRun[i] = []int{}
	}
	for _, m := range data.Metrics {
		offered := len(e.metrics) == 0 // Even if every cell failed, the page says so of the total.
		for i, r := range data.Runs {
			if m.InRun(r) || m.IsScore && m.Of(r, metric.WholeRun).Known() {
				e.ofRun[i], offered = append(e.ofRun[i], len(e.metrics)), true
			}
		}
		if offered {
			e.metrics = append(e.metrics, m.In(currency))
		}
	}
	file, size := 0, 0
	for _, cells := range e.cells {
		if size > 0 && size+len(cells) > readingsPerFile {
			file, size = file+1, 0
		}
		e.fileOf, size = append(e.fileOf, file), size+len(cells)
	}
	e.stamp = sync.OnceValue(func() uint32 {
		sum := fnv.New32a()
		for i, r := range data.Runs {
			fmt.Fprintln(sum, r.ID, len(data.KindOf[i]))
		}
		for _, k := range data.Kinds {
			fmt.Fprintln(sum, k.Label(query.Aspects))
		}
		return sum.Sum32()
	})
	return e
}

// index is all that the page needs but the figures. query-select.js has its type.
func (e *Files) index() any {
	ids, dates, failures := make([]string, len(e.Runs)), make([]string, len(e.Runs)), map[int]string{}
	for i, r := range e.Runs {
		if ids[i], dates[i] = r.ID, r.Date; len(r.FailedAttempts) > 0 {
			failures[i] = r.FailedAttempts[0].Reason
		}
	}
	var aspects []any
	for _, a := range query.Aspects {
		aspects = append(aspects, map[string]any{"dimensions": a.Dimensions, "texts": lists.Mapped(e.Kinds, a.Of)})
	}
	var first []string
	if panels, err := overview.Panels(e.Data, query.Query{}); err == nil {
		first = panels[0].Query.Words()
	}
	place, addresses := map[*run.Run]int{}, map[string][]int{}
	for i, r := range e.Runs {
		place[r] = i
	}
	for address, runs := range e.Addresses {
		addresses[address] = lists.Mapped(runs, func(r *run.Run) int { return place[r] })
	}
	scores := map[string][]run.Number{}
	for _, m := range e.metrics {
		if m.IsScore {
			scores[m.Name] = lists.Mapped(e.Runs, func(r *run.Run) run.Number { return m.Of(r, metric.WholeRun) })
		}
	}
	kindSets, kindsOf := script.Distinct(e.KindOf)
	metricSets, metricsOf := script.Distinct(e.ofRun)
	return map[string]any{
		"stamp": e.stamp(), "threshold": e.Threshold, "first": first, "ids": ids, "addresses": addresses, "dates": dates, "failures": failures,
		"dimensions": e.AllDimensions(), "telling": e.Telling, "aspects": aspects, "metrics": e.metrics, "fileOf": e.fileOf,
		"scores": scores, "kindSets": kindSets, "kindsOf": kindsOf, "metricSets": metricSets, "metricsOf": metricsOf,
	}
}

// kinds returns the kinds of cell in a file.
func (e *Files) kinds(file int) (first, end int) {
	first, _ = slices.BinarySearch(e.fileOf, file)
	end, _ = slices.BinarySearch(e.fileOf, file+1)
	return first, end
}

// owners says of each cell in a file whose it is, and what is wrong with it.
func (e *Files) owners(file int) any {
	type kindCells struct {
		Runs []int `json:"runs"`
		// Doubts has for each cell its place among the file's doubts.
		Doubts []int `json:"doubts"`
	}
	kinds, doubts, places := map[int]kindCells{}, [][2]string{{string(run.Valid), ""}}, map[[2]string]int{}
	for kind, end := e.kinds(file); kind < end; kind++ {
		own := kindCells{make([]int, len(e.cells[kind])), make([]int, len(e.cells[kind]))}
		for i, c := range e.cells[kind] {
			doubt := [2]string{string(c.Status), c.Reason}
			if c.Status != run.Valid && places[doubt] == 0 {
				places[doubt], doubts = len(doubts), append(doubts, doubt)
			}
			own.Runs[i], own.Doubts[i] = int(c.run), places[doubt]
		}
		kinds[kind] = own
	}
	return map[string]any{"stamp": e.stamp(), "kinds": kinds, "doubts": doubts}
}

// writeFigures writes one metric of the cells in a file, in the order of their
// owners, with noise by a cell's place. These are most of a site's figures, so
// they are written without reflection.
func (e *Files) writeFigures(buf *bytes.Buffer, name string, m *metric.Metric, file int) {
	fmt.Fprintf(buf, `siteData.set(%q,{stamp:%d,kinds:{`, name, e.stamp())
	var noise []byte
	var values []run.Number
	for kind, end := e.kinds(file); kind < end; kind++ {
		fmt.Fprintf(buf, `%d:{values:[`, kind)
		// The cells lie far apart in memory, and a loop that only fetches them waits for many at once.
		values, noise = slices.Grow(values[:0], len(e.cells[kind])), noise[:0]
		for _, c := range e.cells[kind] {
			values = append(values, m.Of(e.Runs[c.run], c.Measurement))
		}
		for i, value := range values {
			if value.Known() {
				buf.Write(value.AppendJSON(buf.AvailableBuffer()))
			}
			if c := e.cells[kind][i]; c.hasSpread && value.Known() {
				if spread := m.Noise(e.Runs[c.run], c.Measurement); spread.Known() {
					noise = fmt.Appendf(noise, "%d:%s,", i, spread)
				}
			}
			buf.WriteByte(',') // A missing figure is a hole in the list.
		}
		fmt.Fprintf(buf, `],noise:{%s}},`, noise)
	}
	buf.WriteString("}})")
}

// Plan calls add for each of the data's files.
func (e *Files) Plan(add func(path string, render func(*bytes.Buffer) error)) {
	add("data/explore.js", func(buf *bytes.Buffer) error { return script.WriteData(buf, "explore", e.index()) })
	for file := range e.fileOf[len(e.fileOf)-1] + 1 {
		owners := "explore/cells-" + strconv.Itoa(file)
		add("data/"+owners+".js", func(buf *bytes.Buffer) error { return script.WriteData(buf, owners, e.owners(file)) })
		for _, m := range e.metrics {
			name := "explore/" + m.Name + "-" + strconv.Itoa(file)
			add("data/"+name+".js", func(buf *bytes.Buffer) error {
				e.writeFigures(buf, name, &m, file)
				return nil
			})
		}
	}
}
