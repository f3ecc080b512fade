package diff_test

import (
	"strings"
	"testing"

	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
)

// matrixOf returns a run with a row of speeds for each of the contexts 0, 16K, 32K...
func matrixOf(rows ...[]float64) *run.Run {
	var cells []run.Measurement
	for i, row := range rows {
		for j, tps := range row {
			cells = append(cells, decodeAt(i<<14, 1<<j, tps))
		}
	}
	return runWith(cells...)
}

func everyCell(r *run.Run, edit func(*run.Measurement)) *run.Run {
	for i := range r.Measurements {
		edit(&r.Measurements[i])
	}
	return r
}

func answer(d *diff.Difference) string {
	return diff.Label(d) + ": " + strings.TrimPrefix(diff.Sentence(d), "From A to B, ")
}

func TestACrossoverSaysWhereEachRunWins(t *testing.T) {
	type row = []float64
	flat := row{100, 100, 100, 100}
	for want, b := range map[string]*run.Run{
		"Mixed: decode is mixed over 12 cells: faster at context 0 (by up to 60.0%) and mostly slower from context 16K (by up to 50.0%).": matrixOf(
			row{160, 150, 140, 130}, row{80, 80, 80, 100}, row{50, 60, 70, 80}),
		"Mixed: decode is mixed over 12 cells: faster up to 2 requests (by up to 30.0%) and slower at 8 requests (by up to 30.0%).": matrixOf(
			row{130, 120, 100, 70}, row{130, 120, 100, 70}, row{130, 120, 100, 70}),
		"Mixed: decode is mixed over 12 cells: 6 faster (up to +30.0%, for 1 request at context 0) and 6 slower (up to −30.0%, for 2 requests at context 0).": matrixOf(
			row{130, 70, 120, 80}, row{80, 120, 80, 120}, row{120, 80, 120, 80}),
		"Regression: decode is 24.4% faster over 12 cells (1 slower by 23.0%).": matrixOf(
			row{130, 130, 130, 130}, row{130, 130, 130, 130}, row{130, 130, 130, 77}),
		"No regression: decode is level (0.0%) over 12 cells (1 slower, 1 faster).": matrixOf(row{106.4, 94, 100, 100}, flat, flat),
	} {
		d := diff.New(matrixOf(flat, flat, flat), b, 5)
		if got := answer(d); got != want || d.Totals[0].Mixed != strings.HasPrefix(want, "Mixed") {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestAHeadlineGivesTheEnds(t *testing.T) {
	flat := []float64{100, 100}
	headline, lines := diff.Head(diff.New(matrixOf(flat, flat, flat), matrixOf([]float64{160, 150}, flat, []float64{50, 60}), 5))
	const want = `In B, decode is faster at context 0, slower at context 32K
decode is faster at context 0 (by up to 60.0%)
decode is slower at context 32K (by up to 50.0%)`
	if got := headline + "\n" + strings.Join(lines, "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestLatencyCounts(t *testing.T) {
	waiting := func(tps, median, tail float64, cells int) *run.Run {
		return everyCell(runAtSpeeds([]float64{tps, tps, tps, tps, tps, tps, tps, tps}[:cells]...), func(m *run.Measurement) {
			m.TTFTMs, m.TTFTP99Ms, m.ITLMs = run.Of(median), run.Of(tail), run.Of(1000/tps)
		})
	}
	paced := func(r *run.Run) *run.Run {
		return everyCell(r, func(m *run.Measurement) { m.RequestRate, m.Concurrency = float64(m.Concurrency), 0 })
	}
	stalled := waiting(100, 100, 200, 8)
	stalled.Measurements[3].TTFTP99Ms = run.Of(900)
	for _, tt := range []struct {
		a, b *run.Run
		want string
	}{
		{waiting(100, 100, 200, 1), waiting(100, 100, 30000, 1), "Higher latency: decode is level (0.0%) over 1 cell; p99 TTFT rises from 200 to 30,000 ms."},
		{waiting(100, 100, 200, 1), waiting(100, 140, 280, 1), "No change: decode is level (0.0%) over 1 cell."},
		{waiting(100, 100, 200, 4), waiting(100, 50, 100, 4), "Lower latency: decode is level (0.0%) over 4 cells; TTFT falls by 50.0%."},
		{waiting(100, 100, 200, 4), waiting(200, 100, 200, 4), "Improvement: decode is 100.0% faster over 4 cells."},
		{waiting(100, 100, 200, 4), waiting(200, 400, 800, 4), "Mixed: decode is 100.0% faster over 4 cells; TTFT rises 4.0-fold."},
		{waiting(100, 100, 200, 8), stalled, "Higher latency: decode is level (0.0%) over 8 cells; p99 TTFT rises from 200 to 900 ms for 4 requests at context 0."},
		{paced(waiting(100, 100, 200, 4)), paced(waiting(150, 115, 230, 4)), "Improvement: decode is 50.0% faster over 4 cells."},
		{
			paced(waiting(100, 100, 200, 4)), paced(waiting(100, 115, 230, 4)),
			"No regression: at a set request rate, TTFT rises by 15.0% and time between tokens is level (0.0%); decode is level (0.0%) over 4 cells.",
		},
	} {
		if d := diff.New(tt.a, tt.b, 5); answer(d) != tt.want || d.Regression {
			t.Errorf("got  %s\nwant %s", answer(d), tt.want)
		}
	}
}

func TestOnlyTheChosenMetricsAreGated(t *testing.T) {
	at := func(tps, ttft float64) *run.Run {
		return everyCell(runAtSpeeds(tps), func(m *run.Measurement) { m.TTFTMs = run.Of(ttft) })
	}
	rules := diff.Rules{Threshold: 5, Metrics: []metric.Metric{metric.TTFT, metric.Power}}
	later := rules.Diff(at(100, 100), at(100, 108))
	later.Relate(diff.Request{Gate: true})
	if got := strings.Join(diff.Reasons(later), "; "); got != "decode worse in TTFT beyond the 5% threshold" {
		t.Errorf("reasons: %s", got)
	}
	if got := strings.Join(diff.Warnings(later), " "); !strings.Contains(got, "No cell has power_w in both runs") {
		t.Errorf("warnings: %s", got)
	}
	if slower := rules.Diff(at(100, 100), at(50, 100)); slower.Regression {
		t.Errorf("the total is not gated: %s", answer(slower))
	}
}

func TestARivalIsNotARegression(t *testing.T) {
	for _, tt := range []struct {
		name string
		edit func(a, b *run.Run)
		want string
	}{
		{"a later run", func(_, _ *run.Run) {}, "Regression"},
		{"undated", func(_, b *run.Run) { b.Date = "" }, "Regression"},
		{"another spelling", func(_, b *run.Run) { b.Engine.Name = "vLLM" }, "Regression"},
		{"another engine", func(_, b *run.Run) { b.Engine.Name = "sglang" }, "A is ahead"},
		{"its stated baseline", func(_, b *run.Run) { b.Engine.Name, b.Baseline = "sglang", "a" }, "Regression"},
		{"another backend", func(a, b *run.Run) { a.Engine.Backend, b.Engine.Backend = "ROCm", "Vulkan" }, "A is ahead"},
		{"another GPU", func(a, b *run.Run) { a.Hardware.GPU, b.Hardware.GPU = "RTX 4090", "RTX 3090" }, "A is ahead"},
		{"known by name alone", func(a, b *run.Run) { a.Engine.Name, b.Engine.Name, a.Variant, b.Variant = "", "", "sgl", "trt" }, "A is ahead"},
		{"earlier", func(_, b *run.Run) { b.Date = "2025-01-01" }, "A is ahead"},
		{"of one moment", func(a, b *run.Run) { b.Date = a.Date }, "A is ahead"},
		{"failed", func(_, b *run.Run) { b.Measurements, b.FailedAttempts = nil, []run.Attempt{{Reason: "crashed"}} }, "Regression"},
	} {
		a, b := runAtSpeeds(100), runAtSpeeds(50)
		a.ID, a.Date, a.Engine.Name, b.Date, b.Engine.Name = "a", "2026-01-01", "vllm", "2026-01-02", "vllm"
		a.Engine.Version, b.Engine.Version = "1", "2"
		tt.edit(a, b)
		d := diff.Rules{Threshold: 5}.Diff(a, b)
		if got := diff.Label(d); got != tt.want || (len(diff.Reasons(d)) > 0) != (got == "Regression") {
			t.Errorf("%s: %s, for %q", tt.name, got, diff.Reasons(d))
		}
	}
}

func TestTheOpeningCountsDecisions(t *testing.T) {
	for want, edit := range map[string]func(a, b *run.Run){
		"With the engine version changed from 1 to 2, ": func(a, b *run.Run) {
			a.Launch, a.Engine = launchOf("image=x:1").Launch, run.Engine{Version: "1", Build: "x:1"}
			b.Launch, b.Engine = launchOf("image=x:2").Launch, run.Engine{Version: "2", Build: "x:2"}
		},
		"With spec method=mtp, n=3 added, ": func(a, b *run.Run) {
			a.Launch, b.Launch = launchOf("a=1").Launch, launchOf("a=1", "spec.method=mtp", "spec.n=3").Launch
		},
		"With 2 settings changed (a and level), ": func(a, b *run.Run) {
			a.Launch, b.Launch = launchOf("a=1").Launch, launchOf("a=2", "level=1").Launch
		},
		"With mode changed from none to --eager, ": func(a, b *run.Run) {
			a.Launch, a.Settings = launchOf("a=1").Launch, []run.Setting{{Name: "mode", Value: "none"}}
			b.Launch, b.Settings = launchOf("a=1", "eager=true").Launch, []run.Setting{{Name: "mode", Value: "--eager"}}
		},
		"With the quantization changed from Q4 to Q8, and perhaps more, from A (rocm) to B (vulkan), ": func(a, b *run.Run) {
			a.Engine.Quantization, a.Variant, b.Engine.Quantization, b.Variant = "Q4", "rocm fa", "Q8", "vulkan fa"
		},
		"From A to B (mtp), ": func(_, b *run.Run) { b.Variant = "mtp" },
	} {
		a, b := runAtSpeeds(100), runAtSpeeds(100)
		edit(a, b)
		if got := diff.Sentence(diff.New(a, b, 5)); !strings.HasPrefix(got, want) {
			t.Errorf("got  %s\nwant %s…", got, want)
		}
	}
}
