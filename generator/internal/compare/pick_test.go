package compare

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"benchsite/generator/internal/run"
)

// served returns a valid decode cell with a warm TTFT of 100 ms.
func served(users, context int, perRequest float64, edits ...func(*run.Measurement)) run.Measurement {
	m := run.Measurement{
		Key: run.Key{Phase: run.Decode, Context: context, Concurrency: users}, Status: run.Valid, Cache: run.Warm,
		Figures: run.Figures{TotalTPS: run.Of(perRequest * float64(users)), PerRequestTPS: run.Of(perRequest), TTFTMs: run.Of(100)},
	}
	for _, edit := range edits {
		edit(&m)
	}
	return m
}

func unserved(users, context int, status run.Status) run.Measurement {
	return run.Measurement{Key: run.Key{Phase: run.Decode, Context: context, Concurrency: users}, Status: status}
}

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

	demand := Demand{Users: 8, Context: 32768, MinTPS: 40, MaxTTFTMs: 1000}
	tests := []struct {
		name     string
		cells    cells
		fit      Fit
		headroom string
		why      string
	}{
		{"exact", cells{served(8, 32768, 50), served(16, 32768, 45)}, FitMeets, "25", "Measured with 8 users at 32K."},
		{"at the limit", cells{served(8, 32768, 40)}, FitMeets, "0", "Measured with 8 users at 32K."},
		{"a mean length is near enough", cells{served(8, 31500, 50, mean)}, FitMeets, "25", "Measured with 8 users at 31,500."},
		{"a stated one is not", cells{served(8, 31500, 50)}, FitNotMeasured, "", "Passes only as far as the easier cell 8 users at 31,500."},
		{"nearest harder pass", cells{served(16, 32768, 50), served(64, 32768, 60)}, FitMeets, "25", "Measured with the harder cell 16 users at 32K."},
		{"the cell itself outweighs a harder one", cells{served(8, 32768, 30), served(16, 32768, 50)}, FitMisses, "-25", "Too slow with 8 users at 32K."},
		{"no interpolation", cells{served(4, 32768, 90), served(12, 32768, 39)}, FitNotMeasured, "",
			"Too slow with the harder cell 12 users at 32K, which does not settle this load. It serves 4 users within the limits."},
		{"more users on less context", cells{served(16, 16384, 90)}, FitNotMeasured, "", "Nothing comparable was measured."},
		{"late", cells{served(8, 32768, 50, late)}, FitMisses, "-50", "The first token is too late with 8 users at 32K."},
		{"easier miss", cells{served(4, 16384, 30)}, FitMisses, "-25", "Too slow with the easier cell 4 users at 16K."},
		{"contradicted easier miss", cells{served(2, 16384, 30), served(4, 16384, 50)}, FitNotMeasured, "", "Passes only as far as the easier cell 4 users at 16K."},
		{"over capacity", cells{served(4, 32768, 50), unserved(8, 32768, run.OverCapacity)}, FitOverCapacity, "",
			"The KV cache does not hold 8 users at 32K. It serves 4 users within the limits."},
		{"easier over capacity", cells{unserved(8, 16384, run.OverCapacity)}, FitOverCapacity, "", "The KV cache does not hold the easier cell 8 users at 16K."},
		{"harder over capacity", cells{unserved(16, 32768, run.OverCapacity)}, FitNotMeasured, "", "Nothing comparable was measured."},
		{"error", cells{unserved(8, 32768, run.Error)}, FitMisses, "", "Failed with 8 users at 32K."},
		{"not run", cells{unserved(8, 32768, run.NotRun)}, FitNotMeasured, "", "Nothing comparable was measured."},
		{"suspect", cells{served(8, 32768, 90, suspect), served(16, 32768, 90, suspect)}, FitNotMeasured, "",
			"The numbers for 8 users at 32K are suspect: server ran 6 of 8 requests."},
		{"no speed", cells{served(8, 32768, 90, noSpeed)}, FitNotMeasured, "", "No speed per request was recorded for 8 users at 32K."},
		{"no TTFT", cells{served(8, 32768, 90, noTTFT)}, FitNotMeasured, "", "No TTFT was recorded for 8 users at 32K."},
		{"no TTFT and too slow", cells{served(8, 32768, 30, noTTFT)}, FitMisses, "-25", "Too slow with 8 users at 32K."},
		{"worst workload", cells{served(8, 32768, 50), served(8, 32768, 30)}, FitMisses, "-25", "Too slow with 8 users at 32K."},
		{"decode before a burst", cells{served(8, 32768, 50), served(8, 32768, 30, burst)}, FitMeets, "25", "Measured with 8 users at 32K."},
		{"end to end alone", cells{served(8, 32768, 50, burst)}, FitMeets, "25", "Measured with 8 users at 32K (end to end)."},
		{"rates and prefill", cells{served(8, 32768, 900, prefill), served(8, 32768, 90, byRate)}, FitNotMeasured, "", "Nothing comparable was measured."},
		{"slow cold prefill", cells{served(1, 32768, 900, prefill), served(8, 32768, 50)}, FitMeets, "25",
			"Measured with 8 users at 32K. An uncached prompt of 32K takes 6,098 ms, which is over the TTFT limit."},
		{"shorter or cached prefill", cells{served(1, 16384, 900, prefill), served(1, 32768, 900, prefill, cached), served(8, 32768, 50)}, FitMeets, "25",
			"Measured with 8 users at 32K."},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			c := Pick([]*run.Run{{Measurements: test.cells}}, demand)[0]
			if c.Fit != test.fit || c.Headroom.String() != test.headroom || demand.Explain(c) != test.why {
				t.Errorf("got  %s, %q, %s\nwant %s, %q, %s", c.Fit, c.Headroom, demand.Explain(c), test.fit, test.headroom, test.why)
			}
		})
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
	demand := Demand{Users: 8, Context: 1024, MinTPS: 40}
	runs := slices.Clone(want)
	slices.Reverse(runs)
	got := Pick(runs, demand)
	for i := range want {
		if got[i].Run != want[i] {
			t.Errorf("place %d is %s, want %s", i+1, got[i].Run.ID, want[i].ID)
		}
	}
	if next := demand.WorthMeasuring(got); next != nil {
		t.Errorf("suggested %s although a run meets the load", next.Run.ID)
	}
	if next := demand.WorthMeasuring(got[2:]); next.Run.ID != "promising" {
		t.Errorf("suggested %s, want promising", next.Run.ID)
	}
	if next := demand.WorthMeasuring(got[2:8]); next.Run.ID != "near" {
		t.Errorf("with nothing open, suggested %s, want near", next.Run.ID)
	}
	if next := demand.WorthMeasuring(got[4:8]); next.Run.ID != "holds-four" {
		t.Errorf("with no near miss, suggested %s, want holds-four", next.Run.ID)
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
		for _, r := range Matching(runs, test.model, test.gpu) {
			ids = append(ids, r.ID)
		}
		if got := strings.Join(ids, ""); got != test.want {
			t.Errorf("model %q on GPU %q matches %q, want %q", test.model, test.gpu, got, test.want)
		}
	}
}

func TestMeasureFlags(t *testing.T) {
	r := &run.Run{ID: "a", Engine: run.Engine{Name: "SGLang"}}
	want := "--url http://localhost:30000 --name a-3x20k --contexts 20k --concurrency 3"
	if got := (Demand{Users: 3, Context: 20480}).MeasureFlags(r); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	r.Launch.Settings = []run.Setting{{Name: "port", Value: "5000"}}
	if got := (Demand{Users: 1, Context: 1500}).MeasureFlags(r); !strings.Contains(got, ":5000 --name a-1x1500 --contexts 1500 ") {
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
		d := Demand{Users: users.Draw(t, "users"), Context: contexts.Draw(t, "context"), MinTPS: 2, MaxTTFTMs: 3}
		c := Pick([]*run.Run{r}, d)[0]
		if m := c.Cell; c.Fit == FitMeets && (m.Status != run.Valid || m.Concurrency < d.Users || m.Context < d.Context ||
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
	for _, ladder := range Ladders(r) {
		most, next := ladder.Capacity(30)
		got = append(got, fmt.Sprintf("%d%s: %d not %d", ladder[0].Context, ladder[0].Workload, users(most), users(next)))
	}
	want := []string{"0: 4 not 8", "1024: 1 not 2", "2048: 1 not 2", "4096: 0 not 1", "4096tg32: 1 not 0"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
