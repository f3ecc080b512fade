package catalog

import (
	"path"
	"slices"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
)

// failed reports whether a part is a log that ended before its first result.
func (p *part) failed() bool {
	noResult := !slices.ContainsFunc(p.Run.Measurements, func(m run.Measurement) bool { return m.Status != run.Error })
	return p.Fragment && noResult && (len(p.Run.FailedAttempts) > 0 || !p.source.isJSON())
}

// joinFailures adds each failed log to the run that it is named like, as it says
// too little of its setup to be matched by that. It returns runs of the rest.
func joinFailures(failures []*part, drafts []*draft, names map[*part][]word) []*draft {
	if len(failures) == 0 {
		return nil
	}
	type family struct{ terms, stated string }
	familyOf := func(p *part) family { return family{keyOf(names[p]), p.identity()} }
	runs := map[family][]*draft{}
	for _, d := range drafts {
		if first := d.parts[0]; first.Fragment {
			runs[familyOf(first)] = append(runs[familyOf(first)], d)
		}
	}
	var alone []*part
	for _, p := range failures {
		if d := closest(p, runs[familyOf(p)]); d != nil {
			d.failures = append(d.failures, p)
		} else {
			alone = append(alone, p)
		}
	}
	var own []*draft
	for _, same := range lists.Grouped(alone, func(p *part) [2]any { return [2]any{p.source.dir, familyOf(p)} }) {
		// The file names it, so that it takes no id from a run that has results.
		d := fileDraft(same[:1])
		d.failures = same[1:]
		own = append(own, d)
	}
	return own
}

// closest returns the run with the file that is most like a failed log, or nil
// if none fits or several fit as well.
func closest(failure *part, runs []*draft) *draft {
	var best *draft
	most := 0
	for _, d := range runs {
		likeness := 0
		for _, p := range d.parts {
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
func (p *part) likeness(other *part) int {
	a, b := p.source, other.source
	switch {
	case withoutDigits(a.dir) != withoutDigits(b.dir), run.Differ(p.Run.Tool.Name, other.Run.Tool.Name),
		run.Differ(p.Run.Hardware.GPU, other.Run.Hardware.GPU), run.Differ(p.Run.Engine.Version, other.Run.Engine.Version):
		return 0
	case a == b:
		return 4
	case withoutDigits(path.Base(a.rel)) == withoutDigits(path.Base(b.rel)):
		return 2 + lists.OneIf(a.dir == b.dir)
	}
	return 1
}
