package subject

import (
	"slices"
	"time"

	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/setup"
)

// A Moment is a run's place in a history.
type Moment struct {
	*Member
	Version setup.Version
	At      time.Time // zero when unknown
}

// Compare is 0 for moments whose order is unknown.
func (m Moment) Compare(other Moment) int {
	if order := m.Version.Compare(other.Version); order != 0 || m.At.IsZero() || other.At.IsZero() {
		return order
	}
	return m.At.Compare(other.At)
}

// InOrder orders runs by version and then by date. A build that has no order,
// such as a commit, comes after the highest version measured before it.
func InOrder(members []*Member) []Moment {
	moments, versions := make([]Moment, len(members)), map[string]setup.Version{}
	for i, m := range members {
		text := m.Run.Engine.Version
		if _, parsed := versions[text]; !parsed {
			versions[text] = setup.ParseVersion(text)
		}
		moments[i] = Moment{Member: m, Version: versions[text]}
		if at, dated := diff.Time(m.Run); dated {
			moments[i].At = at
		}
	}
	slices.SortStableFunc(moments, func(a, b Moment) int { return a.At.Compare(b.At) })
	var highest setup.Version
	for i := range moments {
		if m := &moments[i]; m.Version == nil {
			m.Version = highest
		} else if !m.At.IsZero() && m.Version.Compare(highest) > 0 {
			highest = m.Version
		}
	}
	slices.SortStableFunc(moments, func(a, b Moment) int { return a.Version.Compare(b.Version) })
	return moments
}

// Sorted is [InOrder] without the moments.
func Sorted(members []*Member) []*Member {
	return lists.Mapped(InOrder(members), func(m Moment) *Member { return m.Member })
}
