package grouping

import (
	"slices"
	"testing"

	"benchsite/generator/internal/model/run"
)

func TestRows(t *testing.T) {
	for _, test := range []struct{ lengths, want []int }{
		{[]int{7999}, []int{8000}},
		{[]int{127, 128, 128}, []int{128, 128, 128}},
		{[]int{265, 62}, []int{265, 62}},
		{[]int{1010}, []int{1010}},
		{[]int{1000, 1048, 1056}, []int{1000, 1048, 1048}},
	} {
		p := &Part{Record: &Record{}}
		for _, n := range test.lengths {
			p.Cells = append(p.Cells, run.Measurement{Key: run.Key{Context: n}, MeanLengths: true})
		}
		snap([]*Part{p})
		if !slices.EqualFunc(p.Cells, test.want, func(m run.Measurement, n int) bool { return m.Context == n }) {
			t.Errorf("%v: got %+v, want %v", test.lengths, p.Cells, test.want)
		}
	}
}
