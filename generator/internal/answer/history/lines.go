package history

import (
	"math"
	"slices"

	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/subject"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

// A line is the runs that are taken for one setup.
type line = []*subject.Member

// byNames parts the runs whose names say that more than an upgrade lies between them.
func byNames(members []*subject.Member) (lines []line) {
	for _, same := range lists.Grouped(members, func(m *subject.Member) string { return m.Run.Variant }) {
		recent := lines[max(0, len(lines)-diff.LookBack):]
		if i := slices.IndexFunc(recent, func(l line) bool { return !setup.Diff(l[0].Setup, same[0].Setup).NamesDiffer }); i >= 0 {
			recent[i] = append(recent[i], same...)
		} else {
			lines = append(lines, same)
		}
	}
	return lines
}

// oneSetup reports whether runs that look alike can be taken for one setup. Bare
// result files can when most are of another version. Many of one version are
// more likely trials of flags that the files do not record.
func oneSetup(l line) bool {
	bare := slices.ContainsFunc(l, func(m *subject.Member) bool { return !subject.HasSettings(m.Run) })
	return len(l) > 1 && (!bare || 2*len(lists.Grouped(l, releaseOf)) > len(l))
}

func releaseOf(m *subject.Member) string { return Release(m.Run) }

// acrossFlags joins a line that ends at one version to one that begins at the
// next, where only flags part them and each is the other's nearest.
func acrossFlags(lines []line) []line {
	if len(lines) < 2 {
		return lines
	}
	ends, begins := map[string]line{}, map[string]line{} // by release
	lineOf := map[*subject.Member]*line{}
	for i := range lines {
		l := subject.Sorted(lines[i])
		first, last := l[0], l[len(l)-1]
		lineOf[first], lineOf[last] = &lines[i], &lines[i]
		begins[releaseOf(first)] = append(begins[releaseOf(first)], first)
		ends[releaseOf(last)] = append(ends[releaseOf(last)], last)
	}
	releases := lists.Grouped(subject.Sorted(slices.Concat(lines...)), releaseOf)
	// From the newest back, so that a line hands on all that has joined it.
	for i := len(releases) - 1; i > 0; i-- {
		before, after := ends[releaseOf(releases[i-1][0])], begins[releaseOf(releases[i][0])]
		if max(len(before), len(after)) > diff.LookBack {
			continue // a sweep, not an upgrade
		}
		for _, b := range after {
			if a := nearest(b, before); a != nil && nearest(a, after) == b && lineOf[a] != lineOf[b] {
				*lineOf[a], *lineOf[b] = append(*lineOf[a], *lineOf[b]...), nil
			}
		}
	}
	return lines
}

// nearest returns the member that the fewest flags part from m, or nil if no single one is.
func nearest(m *subject.Member, others line) (found *subject.Member) {
	fixed := func(m *subject.Member) uint64 {
		return m.Without(func(s *setup.Setting) bool { return isUpgrade(s) || !s.Group.Described() })
	}
	known := func(r *run.Run) bool { return setup.HasLaunch(r) && Release(r) != "" }
	fewest := math.MaxInt
	for _, other := range others {
		if !known(m.Run) || !known(other.Run) || fixed(m) != fixed(other) || !slices.Equal(m.Run.Settings, other.Run.Settings) {
			continue
		}
		switch d := setup.Diff(m.Setup, other.Setup); {
		case d.NamesDiffer:
		case len(d.Changes) < fewest:
			found, fewest = other, len(d.Changes)
		case len(d.Changes) == fewest:
			found = nil
		}
	}
	return found
}
