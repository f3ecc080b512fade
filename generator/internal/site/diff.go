package site

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/url"
	"strings"
	"sync"

	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/diff/diffview"
	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
)

// A runPair is the two runs of a diff.
type runPair struct{ a, b *run.Run }

// diffs are the pairs that have a page built ahead. They grow with the number
// of runs, never with its square.
type diffs struct {
	rules  diff.Rules
	listed []runPair // in the settings
	paths  map[runPair]string
	// baselines maps a run to its baseline, and ofRun to every pair that it is in.
	baselines map[*run.Run]*run.Run
	ofRun     map[*run.Run][]runPair
	// fellFrom has the run against which a history shows one to have regressed, as the two alone may not.
	fellFrom map[*run.Run]*run.Run
	// summaries has what other pages say of each pair whose page has been rendered.
	summaries sync.Map
}

// A pairSummary is what a link to a diff says.
type pairSummary struct {
	nameA, nameB string
	outcome      diff.Outcome
}

func summarize(d *diff.Difference) pairSummary {
	a, b := diff.PairNames(d.A, d.B)
	return pairSummary{a, b, d.Outcome()}
}

// diffPage is the data of diff.html.
type diffPage struct {
	Diff    *diffview.Page
	Swapped string // address of the diff the other way round, or ""
}

// DiffPage appends the page of a diff as one file that needs no other.
func (s *Site) DiffPage(buf *bytes.Buffer, d *diff.Difference) error {
	p := s.newStandalone("diff.html")
	s.fillDiffPage(p, d)
	return s.render(buf, p)
}

func (s *Site) planDiffs() {
	baselines, rivals := diff.Predecessors(s.Runs)
	s.diffs.baselines = baselines
	for _, listed := range s.Config.Compare.Pairs {
		if pair, ok := s.listedPair(listed); ok && s.planDiff(pair) {
			s.diffs.listed = append(s.diffs.listed, pair)
		}
	}
	for _, r := range s.Runs {
		for _, earlier := range [...]*run.Run{baselines[r], rivals[r]} {
			if earlier != nil {
				s.planDiff(runPair{earlier, r})
			}
		}
	}
}

func (s *Site) listedPair(listed config.Pair) (runPair, bool) {
	a, errA := s.find(listed.A)
	b, errB := s.find(listed.B)
	if err := cmp.Or(errA, errB); err != nil {
		s.problems = append(s.problems, &diag.Problem{File: config.FileName, What: "compare.pairs: " + err.Error()})
	}
	return runPair{a, b}, a != nil && b != nil
}

// planDiff plans the page of a pair, and reports whether it had none yet.
func (s *Site) planDiff(pair runPair) bool {
	if s.diffs.paths[pair] != "" {
		return false
	}
	path := "compare/" + pairName(pair.a.ID, pair.b.ID) + ".html"
	s.diffs.paths[pair] = path
	s.diffs.ofRun[pair.a] = append(s.diffs.ofRun[pair.a], pair)
	s.diffs.ofRun[pair.b] = append(s.diffs.ofRun[pair.b], pair)
	s.addPage(path, "diff.html", func(p *page) {
		s.diffs.summaries.Store(pair, s.fillDiffPage(p, s.diff(pair)))
	})
	return true
}

// pairName returns a file name that no other pair has, whatever the site holds.
func pairName(a, b string) string {
	const longest = 100 // Windows limits the whole path.
	name := a + "-vs-" + b
	if len(name) <= longest && strings.Index(name, "-vs-") == strings.LastIndex(name, "-vs-") {
		return name
	}
	sum := sha256.Sum256([]byte(a + "/" + b))
	return fmt.Sprintf("%s.%x", strings.ToValidUTF8(name[:min(len(name), longest)], ""), sum[:6])
}

// DiffRules returns the rules that a site's settings make for its diffs.
func DiffRules(c config.Config, runs ...*run.Run) diff.Rules {
	metrics, _ := c.Compare.Gated(metric.For(runs...)) // Loading the settings has reported a wrong name.
	return diff.Rules{Threshold: c.Compare.Threshold, Metrics: metrics, Currency: c.Currency}
}

func (s *Site) diff(pair runPair) *diff.Difference {
	d := s.diffs.rules.Diff(pair.a, pair.b)
	if s.diffs.fellFrom[pair.b] == pair.a {
		d.Relate(diff.Request{Ordered: true, Gate: true})
	}
	return d
}

// summary works a pair's diff out only if its page has not done so already.
func (s *Site) summary(pair runPair) pairSummary {
	if known, ok := s.diffs.summaries.Load(pair); ok {
		return known.(pairSummary)
	}
	return summarize(s.diff(pair))
}

// diffAddress returns where the diff of two runs is, from the site's root: its
// own page if it has one, else the compare page.
func (s *Site) diffAddress(a, b *run.Run) string {
	if path := s.diffs.paths[runPair{a, b}]; path != "" {
		return escapePath(path)
	}
	return compareAddress(a, b)
}

// compareAddress returns where the browser works out the diff of two runs.
func compareAddress(a, b *run.Run) string {
	return comparePath + "?" + url.Values{"a": {a.ID}, "b": {b.ID}}.Encode()
}

func (s *Site) fillDiffPage(p *page, d *diff.Difference) pairSummary {
	data := &diffPage{}
	if p.Standalone {
		data.Diff = diffview.NewPage(d, "")
	} else {
		data.Diff, data.Swapped = diffview.NewPage(d, p.Root+compareAddress(d.A, d.B)), p.Root+s.diffAddress(d.B, d.A)
		data.Diff.Sides[0].Href, data.Diff.Sides[1].Href = p.Root+runPath(d.A), p.Root+runPath(d.B)
	}
	summary := summarize(d)
	p.Title, p.Description, p.Data, p.alike = summary.nameB+" against "+summary.nameA, data.Diff.Sentence, data, true
	if model := setup.Model(d.B); model.Key == setup.Model(d.A).Key {
		p.Title = units.Join(": ", model.Label, p.Title)
	}
	return summary
}

// relatedDiffs returns the links from a run's page to its comparisons.
func (s *Site) relatedDiffs(r *run.Run) []link {
	const most = 6
	if len(s.Runs) < 2 {
		return nil
	}
	var pairs []runPair
	first := runPair{s.diffs.baselines[r], r}
	if first.a != nil {
		pairs = append(pairs, first)
	}
	for _, pair := range s.diffs.ofRun[r] {
		if len(pairs) < most && pair != first {
			pairs = append(pairs, pair)
		}
	}
	var links []link
	for _, pair := range pairs {
		summary := s.summary(pair)
		a, b := summary.nameA, summary.nameB
		title := "Against " + a
		switch {
		case pair == first && r.Baseline != "":
			title = "Against its baseline, " + a + ": " + diff.LabelOnRunPage(summary.outcome)
		case pair == first:
			title = "Against the previous run, " + a + ": " + diff.LabelOnRunPage(summary.outcome)
		case pair.a == r:
			title = b + " against this run"
		}
		links = append(links, link{title, s.diffAddress(pair.a, pair.b)})
	}
	return append(links, link{"Against any other run…", comparePath + "?b=" + url.QueryEscape(r.ID)})
}
