package site

import (
	"slices"
	"strconv"
	"time"

	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/view"
)

// historyPage is the data of history.html.
type historyPage struct {
	Sentence, Note string
	// Regressions holds the newest, on the first page. Older counts the rest.
	Regressions []view.Step
	Older       int
	Histories   []*view.History
	Pager       pager
}

// A regression is an entry of a history that is one.
type regression struct {
	history *compare.History
	entry   compare.Entry
	// found is when the later of its two runs was measured.
	found time.Time
}

func newestRegressions(histories []*compare.History) []regression {
	var list []regression
	for _, h := range histories {
		for _, e := range h.Entries {
			if e.Regressed() {
				found := slices.MaxFunc([]time.Time{measuredAt(e.Step.A), measuredAt(e.Run)}, time.Time.Compare)
				list = append(list, regression{h, e, found})
			}
		}
	}
	slices.SortStableFunc(list, func(a, b regression) int { return b.found.Compare(a.found) })
	return list
}

// measuredAt returns the start of 1970 for a run without a date: a feed needs
// some time, and the clock must not reach the output.
func measuredAt(r *run.Run) time.Time {
	if at, ok := compare.Time(r); ok {
		return at.UTC()
	}
	return time.Unix(0, 0).UTC()
}

// A stretch is as many entries of a history as one chart shows.
type stretch struct {
	*compare.History
	first, end int
}

func (s stretch) weight() int {
	last := s.Entries[s.end-1].Run
	return 3000 + 4*len(s.Title()) + (s.end-s.first)*(900+6*len(last.ID))
}

func (s *Site) planHistory(histories []*compare.History, regressions []regression) {
	const longestStretch, mostRegressions = 100, 20
	var stretches []stretch
	for _, h := range histories {
		for first := 0; first < len(h.Entries); first += longestStretch {
			stretches = append(stretches, stretch{h, first, min(first+longestStretch, len(h.Entries))})
		}
	}
	if len(stretches) == 0 {
		return
	}
	s.addNav("History", "history/index.html")
	s.addPagesEnding("history/", "history.html", endsByWeight(stretches, stretch.weight), func(p *page, part pager) error {
		links := s.links(p.Root)
		data := &historyPage{Sentence: compare.HistorySentence(histories), Note: compare.HistoryNote, Pager: part}
		if part.Number == 1 {
			for _, r := range regressions[:min(mostRegressions, len(regressions))] {
				data.Regressions = append(data.Regressions, view.NewRegression(r.history, r.entry, links))
			}
			data.Older = len(regressions) - len(data.Regressions)
		}
		for i, st := range stretches[part.from:part.to] {
			data.Histories = append(data.Histories, view.NewHistory(st.History, st.first, st.end, "setup-"+strconv.Itoa(i+1), links))
		}
		p.Title, p.Description, p.Data = "History", data.Sentence, data
		return nil
	})
}
