package run

import "testing"

func TestSameCell(t *testing.T) {
	base := Shape{Key: Key{Phase: EndToEnd, Context: 1000, OutputLength: 100, Concurrency: 4}, Test: Test{Workload: "chat"}, Stated: true}
	for name, tt := range map[string]struct {
		change    func(*Shape)
		row, cell bool
	}{
		"1% shorter":            {func(s *Shape) { s.Context = 990 }, true, true},
		"2% shorter":            {func(s *Shape) { s.Context = 980 }, false, false},
		"a mean, 5% shorter":    {func(s *Shape) { s.Context, s.Mean, s.Stated = 950, true, false }, true, true},
		"a mean, 6% shorter":    {func(s *Shape) { s.Context, s.Mean, s.Stated = 940, true, false }, false, false},
		"any mean of that name": {func(s *Shape) { s.Context, s.Mean = 300, true }, true, true},
		"of another name":       {func(s *Shape) { s.Context, s.Mean, s.Workload = 300, true, "code" }, false, false},
		"a longer reply":        {func(s *Shape) { s.OutputLength = 200 }, false, false},
		"partly cached":         {func(s *Shape) { s.CachedTokens = 500 }, false, false},
		"another phase":         {func(s *Shape) { s.Phase = Decode }, false, false},
		"another load":          {func(s *Shape) { s.Concurrency = 8 }, true, false},
	} {
		other := base
		tt.change(&other)
		for _, pair := range [][2]Shape{{base, other}, {other, base}} {
			if row, cell := pair[0].SameRow(pair[1]), pair[0].SameCell(pair[1]); row != tt.row || cell != tt.cell {
				t.Errorf("%s: the same row is %v and the same cell %v", name, row, cell)
			}
		}
	}
}
