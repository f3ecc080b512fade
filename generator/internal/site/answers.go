package site

import (
	"bytes"
	"cmp"
	"slices"

	"benchsite/generator/internal/answer/effects"
	"benchsite/generator/internal/answer/history"
	"benchsite/generator/internal/answer/pick"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/render/panel"
	"benchsite/generator/internal/render/script"
)

// pendingAnswers deliver the answers that take long to work out.
type pendingAnswers struct {
	findings  chan *effects.Findings
	histories chan []*history.History
}

// startAnswers works them out while the other pages are planned.
func startAnswers(input Input) pendingAnswers {
	pending := pendingAnswers{make(chan *effects.Findings, 1), make(chan []*history.History, 1)}
	runs, rules := input.Runs, DiffRules(input.Config, input.Runs...)
	go func() { pending.findings <- effects.Find(runs, rules.Threshold) }()
	go func() { pending.histories <- history.Find(runs, rules) }()
	return pending
}

// planAnswers plans the pages that say what to deploy, which setting mattered
// and whether an upgrade hurt. One with nothing to say is left out.
func (s *Site) planAnswers(pending pendingAnswers) {
	s.planPick()
	s.planEffects(<-pending.findings)
	histories := <-pending.histories
	regressions := history.Newest(histories)
	s.planHistory(histories, regressions)
	s.planFeed(regressions)
}

func (s *Site) planPick() {
	answers := func(r *run.Run) bool { return len(pick.Ladders(r)) > 0 || len(pick.LoadCells(r, true)) > 0 }
	if !slices.ContainsFunc(s.Runs, answers) {
		return
	}
	const path = "pick/index.html"
	s.addNav("Pick", path)
	s.addPage(path, "pick.html", func(p *page) {
		p.Title, p.Description = "What to deploy", "Which measured setup serves a number of users at a context and a speed."
		p.Data = pick.NewPage(s.Runs, s.Config.ComfortableTPS, s.Config.Currency, s.links(p.Root), s.names())
		p.addScripts("pick-rules.js", "pick-words.js", "pick.js")
	})
	s.add("data/pick.js", func(buf *bytes.Buffer) error {
		// In parts, as encoding all the runs of a large site at once takes a tenth of the build's memory.
		const runsAtOnce = 500
		data := pick.NewScriptData(s.Runs, s.Config.Currency, s.names())
		parts := slices.Collect(slices.Chunk(data.Runs, runsAtOnce))
		data.Runs = parts[0]
		err := script.WriteData(buf, "pick", data)
		for _, part := range parts[1:] {
			err = cmp.Or(err, script.WriteCall(buf, `;siteData.get("pick").runs.push(...`, part))
		}
		return err
	})
}

// links returns the addresses of runs and diffs, from root.
func (s *Site) links(root string) panel.Links {
	return panel.Links{
		Run:  func(r *run.Run) string { return root + escapePath(runPath(r)) },
		Diff: func(a, b *run.Run) string { return root + s.diffAddress(a, b) },
	}
}
