package site

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"
	"sync"

	"benchsite/generator/internal/metric"
	"benchsite/generator/internal/query"
	"benchsite/generator/internal/run"
)

const explorePath = "explore/index.html"

// readingsPerFile bounds a file of figures, so that a question loads little that it does not need.
const readingsPerFile = 8000

// An explorer writes the data of the explore page: an index of the dimensions,
// and for each metric files of figures, each for some kinds of cell.
type explorer struct {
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
	run int
	*run.Measurement
}

func (s *Site) planExplore() {
	e := newExplorer(s.data(), s.Config.Currency)
	if len(e.metrics) == 0 {
		return
	}
	s.addNav("Explore", explorePath)
	s.addPage(explorePath, "explore.html", func(p *page) error {
		p.Title, p.Description = "Explore", "Any table or plot across "+s.counts(s.Runs)+"."
		p.addScripts("charts.js", "draw.js", "grid.js", "query-select.js", "query-layout.js", "query-words.js", "query-draw.js", "explore.js")
		return nil
	})
	s.add("data/explore.js", func(buf *bytes.Buffer) error { return writeDataScript(buf, "explore", e.index()) })
	for _, m := range e.metrics {
		for file := range e.fileOf[len(e.fileOf)-1] + 1 {
			name := "explore/" + m.Name + "-" + strconv.Itoa(file)
			s.add("data/"+name+".js", func(buf *bytes.Buffer) error { return e.writeFigures(buf, name, &m, file) })
		}
	}
}

func newExplorer(data *query.Data, currency string) *explorer {
	e := &explorer{Data: data, cells: make([][]runCell, len(data.Kinds)), ofRun: make([][]int, len(data.Runs))}
	for i, r := range data.Runs {
		for j, kind := range data.KindOf[i] {
			e.cells[kind] = append(e.cells[kind], runCell{i, &r.Measurements[j]})
		}
	}
	for _, m := range metric.All {
		if m.Better == "" {
			continue
		}
		found := false
		for i, r := range data.Runs {
			for j := range r.Measurements {
				if m.Of(r, &r.Measurements[j]).Known() {
					e.ofRun[i], found = append(e.ofRun[i], len(e.metrics)), true
					break
				}
			}
		}
		if found {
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
		for _, r := range data.Runs {
			sum.Write([]byte(r.ID + "\n"))
		}
		for _, k := range data.Kinds {
			sum.Write([]byte(k.Label(query.Aspects) + "\n"))
		}
		return sum.Sum32()
	})
	return e
}

// index is all that the page needs but the figures. query-select.js has its type.
func (e *explorer) index() any {
	ids, dates, failures := make([]string, len(e.Runs)), make([]string, len(e.Runs)), map[int]string{}
	for i, r := range e.Runs {
		if ids[i], dates[i] = r.ID, r.Date; len(r.FailedAttempts) > 0 {
			failures[i] = r.FailedAttempts[0].Reason
		}
	}
	var aspects []any
	for _, a := range query.Aspects {
		texts := make([]string, len(e.Kinds))
		for i, k := range e.Kinds {
			texts[i] = a.Of(k)
		}
		aspects = append(aspects, map[string]any{"dimensions": a.Dimensions, "texts": texts})
	}
	var first []string
	if panels, err := e.Overview(query.Query{}); err == nil {
		first = panels[0].Query.Words()
	}
	kindSets, kindsOf := distinct(e.KindOf)
	metricSets, metricsOf := distinct(e.ofRun)
	return map[string]any{
		"stamp": e.stamp(), "threshold": e.Threshold, "first": first, "ids": ids, "dates": dates, "failures": failures,
		"dimensions": e.AllDimensions(), "telling": e.Telling, "aspects": aspects, "metrics": e.metrics, "fileOf": e.fileOf,
		"kindSets": kindSets, "kindsOf": kindsOf, "metricSets": metricSets, "metricsOf": metricsOf,
	}
}

// writeFigures writes one metric of the cells in a file, kind by kind. They are
// most of a site's figures, so the lists are written without reflection.
func (e *explorer) writeFigures(buf *bytes.Buffer, name string, m *metric.Metric, file int) error {
	fmt.Fprintf(buf, `siteData.set(%q,{stamp:%d,kinds:{`, name, e.stamp())
	var runs, values []byte
	for kind := slices.Index(e.fileOf, file); kind < len(e.fileOf) && e.fileOf[kind] == file; kind++ {
		// Noise and doubts go by the place in the lists. A doubt is a status and its reason.
		noise, doubts, place := map[int]float64{}, map[int][2]string{}, 0
		runs, values = runs[:0], values[:0]
		for _, c := range e.cells[kind] {
			r := e.Runs[c.run]
			value := m.Of(r, c.Measurement)
			if c.Status.HasNumbers() && !value.Known() {
				continue
			}
			if spread, ok := m.Noise(r, c.Measurement).Get(); ok && value.Known() {
				noise[place] = spread
			}
			if c.Status != run.Valid {
				doubts[place] = [2]string{string(c.Status), c.Reason}
			}
			runs, values = append(strconv.AppendInt(runs, int64(c.run), 10), ','), append(value.AppendJSON(values), ',')
			place++
		}
		rest, err := json.Marshal(map[string]any{"noise": noise, "doubts": doubts})
		if err != nil {
			return err
		}
		fmt.Fprintf(buf, `%d:{runs:[%s],values:[%s],...%s},`, kind, runs, values, rest)
	}
	buf.WriteString("}})")
	return nil
}
