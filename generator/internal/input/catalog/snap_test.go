package catalog

import (
	"benchsite/generator/internal/model/run"
	"slices"
	"testing"
)

func TestRows(t *testing.T) {
	for _, test := range []struct{ lengths, want []int }{
		{[]int{7999}, []int{8000}},
		{[]int{127, 128, 128}, []int{128, 128, 128}},
		{[]int{265, 62}, []int{265, 62}},
		{[]int{1010}, []int{1010}},
		{[]int{1000, 1048, 1056}, []int{1000, 1048, 1048}},
	} {
		p := &part{record: &record{}}
		for _, n := range test.lengths {
			p.cells = append(p.cells, run.Measurement{Key: run.Key{Context: n}, MeanLengths: true})
		}
		snap([]*part{p})
		if !slices.EqualFunc(p.cells, test.want, func(m run.Measurement, n int) bool { return m.Context == n }) {
			t.Errorf("%v: got %+v, want %v", test.lengths, p.cells, test.want)
		}
	}
}
