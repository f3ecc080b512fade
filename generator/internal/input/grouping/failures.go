package grouping

import (
	"path"
	"slices"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/input/metadata"
	"benchsite/generator/internal/model/run"
)

// Failed reports whether a part is a log that ended before its first result.
func (p *Part) Failed() bool {
	noResult := !slices.ContainsFunc(p.Run.Measurements, func(m run.Measurement) bool { return m.Status != run.Error })
	return p.Fragment && noResult && !p.Scored && (len(p.Run.FailedAttempts) > 0 || !p.Source.Format.Has(reader.JSON|reader.RunJSON))
}

// joinFailures adds each failed log to the run that it is named like, as it says
// too little of its setup to be matched by that. It returns runs of the rest.
func joinFailures(failures []*Part, drafts []*Draft, names map[*Part][]word) []*Draft {
	if len(failures) == 0 {
		return nil
	}
	type family struct{ terms, stated string }
	familyOf := func(p *Part) family { return family{keyOf(names[p]), p.Identity()} }
	runs := map[family][]*Draft{}
	for _, d := range drafts {
		if first := d.Parts[0]; first.Fragment {
			runs[familyOf(first)] = append(runs[familyOf(first)], d)
		}
	}
	var alone []*Part
	for _, p := range failures {
		if d := closest(p, runs[familyOf(p)]); d != nil {
			d.Failures = append(d.Failures, p)
		} else {
			alone = append(alone, p)
		}
	}
	var own []*Draft
	for _, same := range lists.Grouped(alone, func(p *Part) [2]any { return [2]any{p.Source.Dir, familyOf(p)} }) {
		// The file names it, so that it takes no id from a run that has results.
		d := fileDraft(same[:1])
		d.Failures = same[1:]
		own = append(own, d)
	}
	return own
}

// closest returns the run with the file that is most like a failed log, or nil
// if none fits or several fit as well.
func closest(failure *Part, runs []*Draft) *Draft {
	var best *Draft
	most := 0
	for _, d := range runs {
		likeness := 0
		for _, p := range d.Parts {
			likeness = max(likeness, failure.likeness(p))
		}
		if likeness > most {
			best, most = d, likeness
		} else if likeness == most {
			best = nil
		}
	}
	return best
}

// likeness is 0 if a failed log cannot be of a part's run, and grows with the evidence that it is.
func (p *Part) likeness(other *Part) int {
	a, b := p.Source, other.Source
	switch {
	case withoutDigits(a.Dir) != withoutDigits(b.Dir), run.Differ(p.Run.Tool.Name, other.Run.Tool.Name),
		run.Differ(p.Run.Hardware.GPU, other.Run.Hardware.GPU), run.Differ(p.Run.Engine.Version, other.Run.Engine.Version):
		return 0
	case a == b:
		return 4
	case withoutDigits(path.Base(a.Rel)) == withoutDigits(path.Base(b.Rel)):
		return 2 + lists.OneIf(a.Dir == b.Dir)
	}
	return 1
}

// placeCrashes moves a crash at a stated depth into the tests that most logs of
// its tool ran at that depth, as its own log does not say what it was to measure.
func placeCrashes(drafts []*Draft) {
	var all []*Part
	for _, d := range drafts {
		all = append(all, d.All()...)
	}
	placed := func(p *Part) bool { return len(p.Cells) > len(p.Run.Measurements) && len(p.Run.FailedAttempts) > 0 }
	if !slices.ContainsFunc(all, placed) {
		return
	}
	type plan struct {
		tool  string
		facts metadata.CellFacts
	}
	for _, alike := range lists.Grouped(all, func(p *Part) plan { return plan{p.Run.Tool.Name, metadata.CellFactsOf(p.Layers)} }) {
		crashed, others := lists.Partition(alike, placed)
		if len(crashed) == 0 {
			continue
		}
		tests := usualTests(others, crashed[0].Cells[len(crashed[0].Cells)-1].Context)
		for _, p := range crashed {
			own, reason := slices.Clip(p.Cells[:len(p.Run.Measurements)]), p.Run.FailedAttempts[0].Reason
			for _, test := range tests {
				if !slices.ContainsFunc(own, func(m run.Measurement) bool { return m.Slot() == test.Slot() }) {
					reader.MarkFailed(&test, reason)
					own = append(own, test)
					p.Cells = own
				}
			}
		}
	}
}

// usualTests returns, without figures, the cells at a depth that over half of the finished logs have.
func usualTests(parts []*Part, depth int) []run.Measurement {
	var cells, usual []run.Measurement
	finished := slices.DeleteFunc(parts, (*Part).Failed)
	for _, p := range finished {
		for _, m := range p.Cells {
			if m.Context == depth || m.CachedTokens == depth {
				cells = append(cells, run.Measurement{Key: m.Key, Test: m.Test, Cache: m.Cache, StatedWorkload: m.StatedWorkload})
			}
		}
	}
	for _, same := range lists.Grouped(cells, func(m run.Measurement) run.Slot { return m.Slot() }) {
		if 2*len(same) > len(finished) {
			usual = append(usual, same[0])
		}
	}
	return usual
}
