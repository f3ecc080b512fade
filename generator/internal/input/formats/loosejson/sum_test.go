package loosejson

import (
	"math"
	"testing"
)

func TestSum(t *testing.T) {
	for list, want := range map[string]float64{
		`[]`:                                     0,
		`[0.5,0.25]`:                             0.75,
		"[ 0.1250000000000009 ,\n 0, 2.5 , -1 ]": 1.625,
		`[0.5e1, 25E-2]`:                         5.25,
		`[0.5, null]`:                            math.NaN(),
		`[[0.5]]`:                                math.NaN(),
		`0.5`:                                    math.NaN(),
	} {
		object, err := Parse([]byte(`{"a": `+list+`}`), 0)
		if err != nil {
			t.Fatal(err)
		}
		if got := object.Member("a").Sum(); got != want && (!math.IsNaN(got) || !math.IsNaN(want)) {
			t.Errorf("the sum of %s is %v, want %v", list, got, want)
		}
	}
}
