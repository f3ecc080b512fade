package catalog

import (
	"fmt"
	"strings"
	"testing"
)

// atRate returns a one-cell result of vllm bench serve at a request rate.
func atRate(rate float64) string {
	return strings.Replace(strings.Replace(cell(100, 1, 100*rate), `"inf"`, fmt.Sprint(rate), 1), `"max_concurrency": 1`, `"max_concurrency": null`, 1)
}

func TestRatesSpelledWithoutAPoint(t *testing.T) {
	for _, spelling := range []string{"rate_%d_%d", "rate%d-%d", "%d_%dqps", "rps-%dp%d", "rate_%d_%d/result"} {
		f := files{}
		for _, engine := range []string{"a", "b"} {
			for _, tenths := range []int{5, 10, 25} {
				f[engine+"/x_"+fmt.Sprintf(spelling, tenths/10, tenths%10)+".json"] = atRate(float64(tenths) / 10)
			}
		}
		if got := variants(f.load(t)); got != "a:3, b:3" {
			t.Errorf("%s: got %s", spelling, got)
		}
	}
	if got := variants(files{"tp2_rate_4.json": atRate(4), "tp2_rate_2_7.json": atRate(2)}.load(t)); got != "7:1, :1" {
		t.Errorf("a number that is not part of the rate: got %s", got)
	}
}

// sweeps returns the same two cells, measured on each day.
func sweeps(days ...string) files {
	f := files{}
	for i, day := range days {
		for _, c := range []int{1, 2} {
			stamp := fmt.Sprintf("%s-10%d500", day, c)
			f[fmt.Sprintf("c%d_%s.json", c, stamp)] = cell(100, c, float64(10*c+i), `"date": "`+stamp+`"`)
		}
	}
	return f
}

func TestACapturedDayExplainsItsTime(t *testing.T) {
	f := sweeps("20260301", "20260412")
	f["defaults.toml"] = "[[match]]\nfiles = '*_{date}-*'"
	if got := variants(f.load(t)); got != ":2, :2" {
		t.Errorf("got %s", got)
	}
}

func TestAVariantInsideAWordGivesTheID(t *testing.T) {
	f := files{}
	for i, name := range []string{"tp2c1", "tp2c8", "tp4c1", "tp4c8"} {
		f["a/"+name+".json"] = cell(100, 1+i%2*7, float64(10+i))
	}
	wantIDs(t, f.load(t), "a-tp2 a-tp4")
}
