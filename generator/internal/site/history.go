package site

import (
	"strconv"

	"benchsite/generator/internal/answer/comparison"
	"benchsite/generator/internal/answer/history"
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

// A stretch is as many entries of a history as one chart shows.
type stretch struct {
	*history.History
	first, end int
}

// rows counts a chart as a few rows.
func (s stretch) rows() int { return s.end - s.first + 4 }

func (s *Site) planHistory(histories []*history.History, regressions []history.Dated) {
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
	for i, r := range regressions {
		if s.diffs.fellFrom[r.B] = r.A; i < mostRegressions {
			s.planDiff(runPair{r.A, r.B})
		}
	}
	sentence := history.Sentence(histories)
	s.addNav("History", "history/index.html")
	s.addPagesEnding("history/", "history.html", endsByRows(stretches, stretch.rows), func(p *page, part pager) {
		links := s.links(p.Root)
		data := &historyPage{Sentence: sentence, Note: history.Note, Pager: part}
		if part.Number == 1 {
			for _, r := range regressions[:min(mostRegressions, len(regressions))] {
				data.Regressions = append(data.Regressions, history.NewRegression(r.History, r.Regression, links))
			}
			data.Older = len(regressions) - len(data.Regressions)
		}
		for i, st := range stretches[part.from:part.to] {
			data.Histories = append(data.Histories, history.NewView(st.History, st.first, st.end, "setup-"+strconv.Itoa(i+1), links))
		}
		p.Title, p.Description, p.Data = "History", data.Sentence, data
	})
}
