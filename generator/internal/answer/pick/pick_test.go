package pick_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"benchsite/generator/internal/answer/answertest"
	"benchsite/generator/internal/answer/pick"
	"benchsite/generator/internal/model/run"
)

var (
	served   = answertest.Served
	unserved = answertest.Unserved
)

func TestPickJudges(t *testing.T) {
	type cells = []run.Measurement
	suspect := func(m *run.Measurement) { m.Status, m.Reason = run.Suspect, "server ran 6 of 8 requests" }
	noSpeed := func(m *run.Measurement) { m.PerRequestTPS = run.Number{} }
	noTTFT := func(m *run.Measurement) { m.TTFTMs = run.Number{} }
	late := func(m *run.Measurement) { m.TTFTMs = run.Of(2000) }
	mean := func(m *run.Measurement) { m.MeanLengths = true }
	burst := func(m *run.Measurement) { m.Phase = run.EndToEnd }
	byRate := func(m *run.Measurement) { m.Concurrency, m.RequestRate = 0, 8 }
	prefill := func(m *run.Measurement) { m.Phase, m.Cache, m.TTFTMs = run.Prefill, run.Cold, run.Of(6098) }
	cached := func(m *run.Measurement) { m.CachedTokens = 30720 }

	demand := pick.Demand{Users: 8, Context: 32768, MinTPS: 40, MaxTTFTMs: 1000}
	tests := []struct {
		name     string
		cells    cells
		fit      pick.Fit
		headroom string
		why      string
	}{
		{"exact", cells{served(8, 32768, 50), served(16, 32768, 45)}, pick.FitMeets, "25", "Measured with 8 users at 32K."},
		{"at the limit", cells{served(8, 32768, 40)}, pick.FitMeets, "0", "Measured with 8 users at 32K."},
		{"a mean length is near enough", cells{served(8, 31500, 50, mean)}, pick.FitMeets, "25", "Measured with 8 users at 31,500."},
		{"a stated one is not", cells{served(8, 31500, 50)}, pick.FitNotMeasured, "", "Passes only as far as the easier cell 8 users at 31,500."},
		{"nearest harder pass", cells{served(16, 32768, 50), served(64, 32768, 60)}, pick.FitMeets, "25", "Measured with the harder cell 16 users at 32K."},
		{"the cell itself outweighs a harder one", cells{served(8, 32768, 30), served(16, 32768, 50)}, pick.FitMisses, "-25", "Too slow with 8 users at 32K."},
		{"no interpolation", cells{served(4, 32768, 90), served(12, 32768, 39)}, pick.FitNotMeasured, "",
			"Too slow with the harder cell 12 users at 32K, which does not settle this load. It serves 4 users within the limits."},
		{"more users on less context", cells{served(16, 16384, 90)}, pick.FitNotMeasured, "", "Nothing comparable was measured."},
		{"late", cells{served(8, 32768, 50, late)}, pick.FitMisses, "-50", "The first token is too late with 8 users at 32K."},
		{"easier miss", cells{served(4, 16384, 30)}, pick.FitMisses, "-25", "Too slow with the easier cell 4 users at 16K."},
		{"contradicted easier miss", cells{served(2, 16384, 30), served(4, 16384, 50)}, pick.FitNotMeasured, "", "Passes only as far as the easier cell 4 users at 16K."},
		{"over capacity", cells{served(4, 32768, 50), unserved(8, 32768, run.OverCapacity)}, pick.FitOverCapacity, "",
			"The KV cache does not hold 8 users at 32K. It serves 4 users within the limits."},
		{"easier over capacity", cells{unserved(8, 16384, run.OverCapacity)}, pick.FitOverCapacity, "", "The KV cache does not hold the easier cell 8 users at 16K."},
		{"harder over capacity", cells{unserved(16, 32768, run.OverCapacity)}, pick.FitNotMeasured, "", "Nothing comparable was measured."},
		{"error", cells{unserved(8, 32768, run.Error)}, pick.FitMisses, "", "Failed with 8 users at 32K."},
		{"easier error", cells{unserved(1, 16384, run.Error)}, pick.FitMisses, "", "Failed with the easier cell 1 user at 16K."},
		{"one that did not recur", cells{unserved(1, 0, run.Error), served(2, 0, 50)}, pick.FitNotMeasured, "", "Passes only as far as the easier cell 2 users at context 0."},
		{"harder error", cells{unserved(16, 32768, run.Error)}, pick.FitNotMeasured, "", "Failed with the harder cell 16 users at 32K."},
		{"not run", cells{unserved(8, 32768, run.NotRun)}, pick.FitNotMeasured, "", "Nothing comparable was measured."},
		{"suspect", cells{served(8, 32768, 90, suspect), served(16, 32768, 90, suspect)}, pick.FitNotMeasured, "",
			"The numbers for 8 users at 32K are suspect: server ran 6 of 8 requests."},
		{"no speed", cells{served(8, 32768, 90, noSpeed)}, pick.FitNotMeasured, "", "No speed per request was recorded for 8 users at 32K."},
		{"no TTFT", cells{served(8, 32768, 90, noTTFT)}, pick.FitNotMeasured, "", "No TTFT was recorded for 8 users at 32K."},
		{"no TTFT and too slow", cells{served(8, 32768, 30, noTTFT)}, pick.FitMisses, "-25", "Too slow with 8 users at 32K."},
		{"worst workload", cells{served(8, 32768, 50), served(8, 32768, 30)}, pick.FitMisses, "-25", "Too slow with 8 users at 32K."},
		{"decode before a burst", cells{served(8, 32768, 50), served(8, 32768, 30, burst)}, pick.FitMeets, "25", "Measured with 8 users at 32K."},
		{"end to end alone", cells{served(8, 32768, 50, burst)}, pick.FitMeets, "25", "Measured with 8 users at 32K (end to end)."},
		{"rates and prefill", cells{served(8, 32768, 900, prefill), served(8, 32768, 90, byRate)}, pick.FitNotMeasured, "", "Nothing comparable was measured."},
		{"slow cold prefill", cells{served(1, 32768, 900, prefill), served(8, 32768, 50)}, pick.FitMeets, "25",
			"Measured with 8 users at 32K. An uncached prompt of 32K takes 6,098 ms, which is over the TTFT limit."},
		{"shorter or cached prefill", cells{served(1, 16384, 900, prefill), served(1, 32768, 900, prefill, cached), served(8, 32768, 50)}, pick.FitMeets, "25",
			"Measured with 8 users at 32K."},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			c := pick.Rank([]*run.Run{{Measurements: test.cells}}, demand)[0]
			if c.Fit != test.fit || c.Headroom.String() != test.headroom || pick.Reason(demand, c) != test.why {
				t.Errorf("got  %s, %q, %s\nwant %s, %q, %s", c.Fit, c.Headroom, pick.Reason(demand, c), test.fit, test.headroom, test.why)
			}
		})
	}
}

func TestPickLimits(t *testing.T) {
	type figures = run.Figures
	type demand = pick.Demand
	n := run.Of
	tailed := figures{PerRequestTPS: n(50), TTFTMs: n(100), TTFTP90Ms: n(900), TTFTP99Ms: n(30000), LatencyMs: n(8000)}
	one, eight, rated := run.Key{Concurrency: 1}, run.Key{Concurrency: 8}, run.Key{RequestRate: 4}
	for _, test := range []struct {
		key     run.Key
		figures figures
		demand  demand
		want    string
	}{
		{eight, figures{PerRequestMeanTPS: n(50)}, demand{Users: 8, MinTPS: 40}, "Meets, 50.0 tok/s mean, —: Measured with 8 users at context 0."},
		{one, figures{TotalTPS: n(50)}, demand{Users: 1, MinTPS: 40}, "Meets, 50.0 tok/s, —: Measured with 1 user at context 0."},
		{eight, figures{TotalTPS: n(500)}, demand{Users: 8, MinTPS: 40}, "Not measured, —, —: No speed per request was recorded for 8 users at context 0."},
		{one, tailed, demand{Users: 1, MaxTTFTMs: 1000},
			"Meets, 50.0 tok/s, 100 ms: Measured with 1 user at context 0. At p99 the TTFT is 30,000 ms, which breaks the limit."},
		{one, tailed, demand{Users: 1, MinTPS: 40, MaxTTFTMs: 1000, Percentile: 90},
			"Not measured, —, —: No p90 speed per request was recorded for 1 user at context 0."},
		{one, tailed, demand{Users: 1, MinTPS: 60, Percentile: 99}, "Misses, 50.0 tok/s, 30,000 ms p99: Too slow with 1 user at context 0."},
		{one, tailed, demand{Users: 1, MaxTTFTMs: 500, Percentile: 95}, "Misses, 50.0 tok/s, 900 ms p90: The first token is too late with 1 user at context 0."},
		{one, tailed, demand{Users: 1, MaxTTFTMs: 30000, Percentile: 95}, "Meets, 50.0 tok/s, 30,000 ms p99: Measured with 1 user at context 0."},
		{one, tailed, demand{Users: 1, MaxTTFTMs: 1000, Percentile: 95}, "Not measured, —, —: No p95 TTFT was recorded for 1 user at context 0."},
		{one, tailed, demand{Users: 1, MaxTTFTMs: 1000, Percentile: 99}, "Misses, 50.0 tok/s, 30,000 ms p99: The first token is too late with 1 user at context 0."},
		{one, tailed, demand{Users: 1, MinTPS: 40, Percentile: 99}, "Not measured, —, —: No p99 speed per request was recorded for 1 user at context 0."},
		{one, figures{PerRequestTPS: n(50), ITLP99Ms: n(40)}, demand{Users: 1, MinTPS: 40, Percentile: 99}, "Misses, 25.0 tok/s p99, —: Too slow with 1 user at context 0."},
		{one, tailed, demand{Users: 1, MinTPS: 60, MaxLatencyMs: 5000}, "Misses, 50.0 tok/s, 100 ms: Too slow and a reply takes too long with 1 user at context 0."},
		{rated, tailed, demand{Rate: 2.5, MinTPS: 40}, "Meets, 50.0 tok/s, 100 ms: Measured with the harder cell 4 req/s at context 0."},
		{rated, tailed, demand{Rate: 5, MinTPS: 40},
			"Not measured, —, —: Passes only as far as the easier cell 4 req/s at context 0. It serves 4 req/s within the limits."},
		{eight, tailed, demand{Rate: 4, MinTPS: 40}, "Not measured, —, —: Nothing comparable was measured."},
		{rated, figures{PerRequestTPS: n(50), RequestsPerS: n(1)}, demand{Rate: 4, MinTPS: 40},
			"Not measured, —, —: Only 1.00 req/s were completed with 4 req/s at context 0: the server fell behind, or the test was too short to tell."},
	} {
		test.key.Phase = run.Decode
		c := pick.Rank([]*run.Run{{Measurements: []run.Measurement{{Key: test.key, Status: run.Valid, Figures: test.figures}}}}, test.demand)[0]
		r := pick.ReadingsOf(test.demand, c)
		if got := fmt.Sprintf("%s, %s, %s: %s", pick.Verdict(c), r.Speed, r.TTFT, pick.Reason(test.demand, c)); got != test.want {
			t.Errorf("%+v:\ngot  %s\nwant %s", test.demand, got, test.want)
		}
	}
}

func TestARunThatNeverStartedHasFailed(t *testing.T) {
	d := pick.Demand{Users: 1, MinTPS: 1}
	c := pick.Rank([]*run.Run{{FailedAttempts: []run.Attempt{{Reason: "out of memory"}}}}, d)[0]
	if c.Fit != pick.FitMisses || pick.Verdict(c) != "Failed" || !strings.Contains(pick.Reason(d, c), "out of memory") {
		t.Errorf("got %s, %s: %s", c.Fit, pick.Verdict(c), pick.Reason(d, c))
	}
}

func TestPickRanksAndSuggests(t *testing.T) {
	named := func(id string, cells ...run.Measurement) *run.Run { return &run.Run{ID: id, Measurements: cells} }
	want := []*run.Run{
		named("roomy", served(16, 1024, 90)),
		named("tight", served(8, 1024, 41)),
		named("near", served(8, 1024, 38)),
		named("far", served(8, 1024, 20)),
		named("slow-alone", served(1, 1024, 39)),
		named("failed", unserved(8, 1024, run.Error)),
		named("holds-four", served(4, 1024, 50), unserved(8, 1024, run.OverCapacity)),
		named("holds-none", unserved(1, 1024, run.OverCapacity)),
		named("promising", served(4, 1024, 50)),
		named("remote", served(1, 0, 90)),
		named("doubtful", served(10, 1024, 10)),
		named("empty"),
	}
	demand := pick.Demand{Users: 8, Context: 1024, MinTPS: 40}
	runs := slices.Clone(want)
	slices.Reverse(runs)
	got := pick.Rank(runs, demand)
	for i := range want {
		if got[i].Run != want[i] {
			t.Errorf("place %d is %s, want %s", i+1, got[i].Run.ID, want[i].ID)
		}
	}
	if next := pick.WorthMeasuring(got); next != nil {
		t.Errorf("suggested %s although a run meets the load", next.Run.ID)
	}
	if next := pick.WorthMeasuring(got[2:]); next.Run.ID != "promising" {
		t.Errorf("suggested %s, want promising", next.Run.ID)
	}
	if next := pick.WorthMeasuring(got[2:8]); next != nil {
		t.Errorf("suggested %s, which is known to fall short", next.Run.ID)
	}
}

func TestMatchingByModelAndGPU(t *testing.T) {
	on := func(id, model, gpu string, count int) *run.Run {
		return &run.Run{ID: id, Model: run.Model{Name: model}, Hardware: run.Hardware{GPU: gpu, GPUCount: count}}
	}
	runs := []*run.Run{
		on("a", "Qwen3-8B", "NVIDIA GeForce RTX 3090", 1), on("b", "Qwen3-8B-FP8", "RTX 3090", 2), on("c", "Llama", "RTX 3090 Ti", 1), on("d", "", "", 0),
	}
	for _, test := range []struct{ model, gpu, want string }{
		{"", "", "abcd"}, {"qwen/qwen3-8b", "", "a"}, {"QWEN", "", "ab"}, {"", "rtx-3090", "ab"}, {"", "3090 ti", "c"},
		{"", "2x RTX 3090", "b"}, {"llama", "rtx 3090", ""}, {"?", "", ""},
	} {
		var ids []string
		for _, r := range pick.Matching(runs, test.model, test.gpu) {
			ids = append(ids, r.ID)
		}
		if got := strings.Join(ids, ""); got != test.want {
			t.Errorf("model %q on GPU %q matches %q, want %q", test.model, test.gpu, got, test.want)
		}
	}
}

func TestMeasureCommand(t *testing.T) {
	r := &run.Run{ID: "a", Engine: run.Engine{Name: "SGLang"}}
	want := "benchsite run --url http://localhost:30000 --name a-3x20k --contexts 20k --concurrency 3"
	if got := pick.MeasureCommand(pick.Demand{Users: 3, Context: 20480}, r, ""); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	r.Launch.Settings = []run.Setting{{Name: "port", Value: "5000"}}
	if got := pick.MeasureCommand(pick.Demand{Users: 1, Context: 1500}, r, ""); !strings.Contains(got, ":5000 --name a-1x1500 --contexts 1500 ") {
		t.Errorf("got %s, want the launch command's port and an exact context", got)
	}
}

// A pass always rests on a valid cell that is no easier and is within the limits.
func TestPickNeverFlatters(t *testing.T) {
	users, contexts := rapid.IntRange(1, 4), rapid.SampledFrom([]int{0, 1024, 4096})
	cell := rapid.Custom(func(t *rapid.T) run.Measurement {
		m := served(users.Draw(t, "users"), contexts.Draw(t, "context"), 1)
		m.Status = rapid.SampledFrom(run.Statuses).Draw(t, "status")
		m.PerRequestTPS = run.Positive(float64(rapid.IntRange(0, 4).Draw(t, "speed")))
		m.TTFTMs = run.Positive(float64(rapid.IntRange(0, 4).Draw(t, "ttft")))
		return m
	})
	rapid.Check(t, func(t *rapid.T) {
		r := &run.Run{Measurements: rapid.SliceOfN(cell, 5, 30).Draw(t, "cells")}
		d := pick.Demand{Users: users.Draw(t, "users"), Context: contexts.Draw(t, "context"), MinTPS: 2, MaxTTFTMs: 3}
		c := pick.Rank([]*run.Run{r}, d)[0]
		if m := c.Cell; c.Fit == pick.FitMeets && (m.Status != run.Valid || m.Concurrency < d.Users || m.Context < d.Context ||
			m.PerRequestTPS.Or(0) < 2 || m.TTFTMs.Or(9) > 3 || c.Headroom.Or(-1) < 0) {
			t.Fatalf("%v is met by %+v", d, m)
		}
	})
}

func TestCapacity(t *testing.T) {
	r := &run.Run{Measurements: []run.Measurement{
		served(1, 0, 80), served(2, 0, 25), served(4, 0, 30), served(8, 0, 29.9),
		served(1, 1024, 70), served(2, 1024, 60, func(m *run.Measurement) { m.Status = run.Suspect }),
		served(1, 2048, 60), unserved(2, 2048, run.OverCapacity),
		served(1, 4096, 20),
		served(1, 4096, 40, func(m *run.Measurement) { m.Workload = "tg32" }),
		unserved(1, 8192, run.OverCapacity),
	}}
	users := func(m *run.Measurement) int {
		if m == nil {
			return 0
		}
		return m.Concurrency
	}
	var got []string
	for _, ladder := range pick.Ladders(r) {
		most, next := ladder.Capacity(30)
		got = append(got, fmt.Sprintf("%d%s: %d not %d", ladder[0].Context, ladder[0].Workload, users(most), users(next)))
	}
	want := []string{"0: 4 not 8", "1024: 1 not 2", "2048: 1 not 2", "4096: 0 not 1", "4096tg32: 1 not 0"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
