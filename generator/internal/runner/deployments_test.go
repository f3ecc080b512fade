package runner

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/run"
	"benchsite/internal/simulator"
)

func acceptsNone(string) int { return 0 }

// expectTrueTotals holds each valid decode cell to 1% of the simulator's rate.
func (l *lab) expectTrueTotals() {
	l.Helper()
	for _, cell := range l.saved().Measurements {
		want := l.sim.Rate * float64(cell.Concurrency)
		if cell.Phase == run.Decode && cell.Status == run.Valid && math.Abs(cell.TotalTPS.Or(0)-want) > want/100 {
			l.Errorf("%+v: the total is %s, want %v", cell.Key, cell.TotalTPS, want)
		}
	}
}

// small asks for prefill at 1K and 3K, and for 1 and 8 streams at each, with replies of 1K.
func (l *lab) small() {
	l.Contexts, l.Concurrency, l.MaxTokens = []config.Tokens{1024, 3072}, []int{1, 8}, 1024
}

func TestDeployments(t *testing.T) {
	type sim = simulator.Server
	for name, tt := range map[string]struct {
		sim    *sim
		cells  string
		budget int
		cache  run.Cache
	}{
		"vLLM without a prefix cache":  {&sim{Engine: "vllm", NoCache: true, KVBudget: 32768}, "vvvvvv", 32768, run.Cold},
		"SGLang without a radix cache": {&sim{Engine: "sglang", NoCache: true, KVBudget: 32768}, "vvvvvv", 32768, run.Cold},
		"gateway":                      {&sim{Engine: "sglang", Workers: 4, Slots: 8, KVBudget: 32768}, "vvvvvv", 0, run.Warm},
		"context parallelism":          {&sim{Engine: "sglang", ContextSplit: 8, KVBudget: 16384}, "vvvvvo", 16384, run.Warm},
		"the same in an older vLLM":    {&sim{Engine: "vllm", ContextSplit: 8, OnlyBlocks: true, KVBudget: 32768, ContextLimit: 4096}, "vvvvvv", 0, run.Warm},
		"EAGLE's reserve":              {&sim{Engine: "sglang", Accepts: acceptsNone, ContextLimit: 4096, KVBudget: 32768}, "vvvvvv", 32768, run.Warm},
		"one rank's pool":              {&sim{Engine: "sglang", Ranks: 8, KVBudget: 16384}, "vovvoo", 16384, run.Warm},
		"router":                       {&sim{Engine: "llama.cpp", Router: true, Slots: 8, ContextLimit: 2048}, "vovvoo", 16384, run.Warm},
	} {
		t.Run(name, func(t *testing.T) {
			tt.sim.Rate = 20
			inLab(t, tt.sim, func(l *lab) {
				l.small()
				l.mustRun()
				l.expectCells(tt.cells)
				l.expectTrueTotals()
				r := l.saved()
				if r.Engine.Name != tt.sim.Engine || r.Model.Name != "Sim-7B" || r.Method.KVBudget != tt.budget || r.Measurements[2].Cache != tt.cache {
					l.Errorf("got %+v, %+v, a budget of %d and a cache that is %s", r.Engine, r.Model, r.Method.KVBudget, r.Measurements[2].Cache)
				}
				if notes := fmt.Sprint(r.Method.Footnotes); strings.Contains(notes, "warms") == tt.sim.NoCache || strings.Contains(notes, "cache is off") != tt.sim.NoCache {
					l.Errorf("the footnotes are %s", notes)
				}
			})
		})
	}
}

func TestResumeTriesWhatWasSkippedOnceTheRunIsWhole(t *testing.T) {
	inLab(t, &simulator.Server{Engine: "vllm", Rate: 20, KVBudget: 8192, ContextLimit: 4096}, func(l *lab) {
		l.small()
		l.Contexts, l.PrefillContexts = append(l.Contexts, 4096), []config.Tokens{4080}
		l.mustRun()
		l.expectCells("o" + "vovooo")

		l.Benchmark, l.Mode = config.Benchmark{Name: "a", URL: l.URL, Contexts: []config.Tokens{1024}, Concurrency: []int{2, 8}, PrefillContexts: []config.Tokens{0}}, Resume
		l.mustRun()
		l.expectCells("o" + "vvovooo")
		l.mustRun()
		l.expectCells("o" + "vvvvooo")

		l.Benchmark = config.Benchmark{Name: "a", URL: l.URL}
		l.mustRun()
		l.expectCells("v" + "vvvvvoo") // No prompt of 4K leaves room for a reply.
		if warnings := l.saved().Warnings; !slices.Equal(warnings, []string{sharedCacheCaveat}) {
			l.Errorf("warnings: %q", warnings)
		}
	})
}

func TestResumeNoticesADeploymentThatChanged(t *testing.T) {
	for want, sim := range map[string]*simulator.Server{
		"prompt cache was not set and is now Off": {Engine: "sglang", NoCache: true, KVBudget: 8192},
		"KV budget was 8192 and is now 16384":     {Engine: "sglang", ContextSplit: 2, KVBudget: 16384},
	} {
		inLab(t, &simulator.Server{Engine: "sglang", Rate: 5, KVBudget: 8192}, func(l *lab) {
			l.mustRun()
			l.Mode, l.Dial = Resume, sim.InMemory(l.T)
			l.mustFail(want)
		})
	}
}

func TestSweptValuesBecomeSettings(t *testing.T) {
	inLab(t, &simulator.Server{Engine: "vllm", Rate: 5}, func(l *lab) {
		l.Sweep = map[string][]string{"draft": {"/home/someone/small.gguf"}, "eager": {""}, "seqs": {"16"}}
		l.Benchmark = l.Runs()[0]
		l.Options.Name = "a"
		l.mustRun()
		const want = `[{"name":"draft","value":"small.gguf"},{"name":"eager","value":"none"},{"name":"seqs","value":"16"}]`
		if got, _ := json.Marshal(l.saved().Settings); string(got) != want {
			l.Errorf("got %s", got)
		}
		if metadata := l.read(metadataName); !strings.HasSuffix(metadata, "[settings]\ndraft = \"small.gguf\"\neager = \"none\"\nseqs = \"16\"\n") {
			l.Errorf("run.toml is:\n%s", metadata)
		}
	})
}

func TestGPUCaveatsSumUpTheCells(t *testing.T) {
	cell := func(phase run.Phase, streams int, clock, throttled float64) run.Measurement {
		return run.Measurement{Key: run.Key{Phase: phase, Concurrency: streams}, Figures: run.Figures{ClockMHz: run.Of(clock), ThrottledShare: run.Of(throttled)}}
	}
	s := &session{result: &run.Run{Measurements: []run.Measurement{cell(run.Prefill, 1, 900, 0), cell(run.Decode, 1, 2000, 0), cell(run.Decode, 2, 1850, 0)}}}
	if s.reviseGPUCaveats(); len(s.result.Warnings) > 0 {
		t.Errorf("a steady card has the caveats %q", s.result.Warnings)
	}
	for _, hot := range []run.Measurement{cell(run.Decode, 4, 1400, 0.6), cell(run.Decode, 8, 1700, 0.1)} {
		s.result.Measurements = append(s.result.Measurements, hot)
		s.reviseGPUCaveats()
	}
	want := []string{
		"A GPU was throttled by heat in 2 cells, for up to 60% of the time (4 requests at context 0). A cooler machine may be faster.",
		"The GPU clock fell in 2 decode cells, from the run's best of 2,000 MHz to as low as 1,400 MHz (4 requests at context 0). Heat, a power limit or a light load can each cause that.",
	}
	if !slices.Equal(s.result.Warnings, want) {
		t.Errorf("got  %q\nwant %q", s.result.Warnings, want)
	}
}
