package query

import (
	"fmt"
	"strings"
	"testing"

	"benchsite/generator/internal/model/run"
)

func TestMetricsScoresAndFacts(t *testing.T) {
	own := []run.OwnMetric{{Name: "gsm8k", Better: "higher", IsScore: true, Decimals: 1}, {Name: "spare", Better: "lower"}}
	made := func(quant, model string, score, total, ttft float64, loads ...int) *run.Run {
		r := &run.Run{ID: quant, Model: run.Model{Name: model}, Engine: run.Engine{Quantization: quant}, OwnMetrics: own, Scores: map[string]float64{"gsm8k": score}}
		for _, load := range loads {
			m := run.Measurement{Key: run.Key{Phase: run.Decode, Concurrency: load}, Status: run.Valid}
			m.TotalTPS, m.TTFTMs = run.Of(total*float64(load)), run.Of(ttft*float64(load))
			m.OwnFigures = map[string]float64{"spare": total/20 - 4 - float64(load)}
			r.Measurements = append(r.Measurements, m)
		}
		return r
	}
	d := NewData([]*run.Run{made("q4", "Ant-30B-A3B", 0.7, 100, 900, 1, 2, 4), made("q8", "Bee-8x7B", 0.9, 60, 400, 1, 4)}, 5)
	for text, want := range map[string]string{
		"rows=quant metric=gsm8k":                                   "0.7 | 0.9 |",
		"rows=metric columns=quant metric=total_tps,ttft_ms load=1": "100* 60 | 900 400* |",
		"rows=quant columns=metric metric=total_tps,ttft_ms load=1": "100* 900 | 60 400* |",
		"rows=quant ttft_ms=..2000 keep=best show=load":             "2 requests 200 | 4 requests 240 |",
		"rows=quant load=1 show=gsm8k":                              "0.7 100 | 0.9 60 |",
		"rows=load columns=quant metric=spare load=1,4":             "0 -2* | -3 -5* |",
		"rows=load quant=q4 metric=spare sort=best":                 "-3 | -1 | 0 |",
		"rows=quant gsm8k=0.8.. load=1":                             "60 |",
		"rows=quant load=1 show=params_b,active_b":                  "30 (from the name) 3 (from the name) 100 | not recorded not recorded 60 |",
	} {
		q, _ := ParseText(text)
		table, err := d.Table(q)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		var got []string
		for _, row := range table.Rows {
			for _, dim := range table.Facts {
				got = append(got, row.Facts(dim)[0].Label)
			}
			for _, p := range row.Places {
				got = append(got, fmt.Sprint(p.Value, map[bool]string{true: "*"}[p.Best]))
			}
			got = append(got, "|")
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}
