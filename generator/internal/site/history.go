package site

import (
	"slices"
	"strconv"
	"time"

	"benchsite/generator/internal/answer/comparison"
	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/history"
	"benchsite/generator/internal/model/run"
)

// historyPage is the data of history.html.
type historyPage struct {
	Sentence, Note string
	// Regressions holds the newest, on the first page. Older counts the rest.
	Regressions []comparison.Item
	Older       int
	Histories   []*history.View
	Pager       pager
}

// A regression is one of a history's.
type regression struct {
	*history.Regression
	history *history.History
	// found is when the later of its two runs was measured.
	found time.Time
}

func newestRegressions(histories []*history.History) []regression {
	var list []regression
	for _, h := range histories {
		for _, r := range h.Regressions() {
			list = append(list, regression{r, h, slices.MaxFunc([]time.Time{measuredAt(r.A), measuredAt(r.B)}, time.Time.Compare)})
		}
	}
	slices.SortStableFunc(list, func(a, b regression) int { return b.found.Compare(a.found) })
	return list
}

// measuredAt returns the start of 1970 for a run without a date: a feed needs
// some time, and the clock must not reach the output.
func measuredAt(r *run.Run) time.Time {
	if at, ok := diff.Time(r); ok {
		return at.UTC()
	}
	return time.Unix(0, 0).UTC()
}

// A stretch is as many entries of a history as one chart shows.
type stretch struct {
	*history.History
	first, end int
}

// rows counts a chart as a few rows.
func (s stretch) rows() int { return s.end - s.first + 4 }

func (s *Site) planHistory(histories []*history.History, regressions []regression) {
	const longestStretch, mostRegressions = 96, 20
	var stretches []stretch
	for _, h := range histories {
		for first := 0; first < len(h.Entries); first += longestStretch {
			stretches = append(stretches, stretch{h, first, min(first+longestStretch, len(h.Entries))})
		}
	}
	if len(stretches) == 0 {
		return
	}
	sentence := history.Sentence(histories)
	s.addNav("History", "history/index.html")
	s.addPagesEnding("history/", "history.html", endsByRows(stretches, stretch.rows), func(p *page, part pager) error {
		links := s.links(p.Root)
		data := &historyPage{Sentence: sentence, Note: history.Note, Pager: part}
		if part.Number == 1 {
			for _, r := range regressions[:min(mostRegressions, len(regressions))] {
				data.Regressions = append(data.Regressions, history.NewRegression(r.history, r.Regression, links))
			}
			data.Older = len(regressions) - len(data.Regressions)
		}
		for i, st := range stretches[part.from:part.to] {
			data.Histories = append(data.Histories, history.NewView(st.History, st.first, st.end, "setup-"+strconv.Itoa(i+1), links))
		}
		p.Title, p.Description, p.Data = "History", data.Sentence, data
		return nil
	})
}
