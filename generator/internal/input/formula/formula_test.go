package formula

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
)

// applied returns a run with a prefill and a decode cell, and the problems of a formula on line 3.
func applied(t *testing.T, name, formula string) (*run.Run, []*diag.Problem) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, config.FileName), []byte("[[metric]]\nname = '"+name+"'\nformula = "+formula), 0o600); err != nil {
		t.Fatal(err)
	}
	settings, problems := config.Check(dir, nil)
	cached := []run.Measurement{
		{Key: run.Key{Phase: run.Prefill, Context: 8192, Concurrency: 2}, Status: run.Valid, Figures: run.Figures{TTFTMs: run.Of(2000)}},
		{Key: run.Key{Phase: run.Decode, Context: 8192, Concurrency: 2}, Status: run.Valid, Figures: run.Figures{TotalTPS: run.Of(50)}},
	}
	r := &run.Run{Measurements: cached, Scores: map[string]float64{"mmlu-pro": 0.5}, Settings: []run.Setting{{Name: "batch", Value: "4"}}}
	problems = append(problems, Apply(settings.Metrics, []*run.Run{r}, false)...)
	if cached[1].Computed != nil {
		t.Error("the cached cells were changed")
	}
	return r, problems
}

func TestFormulas(t *testing.T) {
	for formula, want := range map[string]run.Number{
		"prefill.ttft_ms / 1000 + 500 / total_tps": run.Of(12),
		"context / concurrency / batch":            run.Of(1024),
		"-min(total_tps, 3) ^ 2 * mmlu_pro":        run.Of(-4.5),
		"7 / 2":                                    run.Of(3.5),
		"power_w ^ 0":                              {},
		"1 / (1 / (total_tps - 50))":               {},
	} {
		r, problems := applied(t, "x", "'"+formula+"'")
		m, _ := metric.For(r).Find("x")
		if got := m.Of(r, &r.Measurements[1]); got != want || problems != nil {
			t.Errorf("%s: got %v and %v, want %v", formula, got, problems, want)
		}
	}
}

func TestFaultsHaveAPlace(t *testing.T) {
	for _, c := range []struct{ name, formula, want string }{
		{"x", `"1 + total_tp"`, `3:16: the formula of x has the unknown name "total_tp"; did you mean "total_tps"? The names are `},
		{"x", "'''\n1 +\n  nothing'''", `5:3: the formula of x has the unknown name`},
		{"x", `"1 + * 2"`, "3:16: the formula of x cannot be read"},
		{"x", `"1..9"`, "3:13: the formula of x is not arithmetic"},
		{"x", `"` + strings.Repeat("1+", 500) + `1"`, "is longer than"},
		{"ttft", `"1"`, `2:8: "ttft" is the name of a built-in`},
		{"gpu_count", `"1"`, "is the name of a built-in"},
		{"mmlu_pro", `"1"`, "is the name of a score"},
	} {
		if _, problems := applied(t, c.name, c.formula); len(problems) != 1 || !strings.Contains(problems[0].Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.formula, problems, c.want)
		}
	}
}

func TestAScoreKeepsItsDigitsInARunWithoutCells(t *testing.T) {
	r := &run.Run{Scores: map[string]float64{"gsm8k": 0.82}}
	if Apply(nil, []*run.Run{r}, false); r.OwnMetrics[0].Decimals != 2 {
		t.Errorf("got %+v", r.OwnMetrics)
	}
}
