package measure

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/runner/chat"
	"benchsite/generator/internal/runner/engine"
	"benchsite/generator/internal/runner/host"
	"benchsite/generator/internal/runner/prompt"
	"benchsite/internal/simulator"
)

func TestAcceptanceIsReadFromEachEngine(t *testing.T) {
	two := func(string) int { return 2 }
	short := settings()
	short.MaxTokens = 150
	for name, tt := range map[string]struct {
		sim *simulator.Server
		Settings
	}{
		"vLLM's counters":      {&simulator.Server{Engine: engine.VLLM, Accepts: two}, settings()},
		"SGLang's gauges":      {&simulator.Server{Engine: engine.SGLang, Accepts: two}, settings()},
		"llama.cpp's streams":  {&simulator.Server{Engine: engine.LlamaCpp, Accepts: two}, settings()},
		"llama.cpp's counters": {&simulator.Server{Engine: engine.LlamaCpp, Accepts: two, OnlyCounters: true, Router: true}, short},
	} {
		simulate(t, name, tt.sim, tt.Settings, func(t *testing.T, b *Bench) {
			got := b.Measure(t.Context(), decodeKey(0, 2), prompt.Prose)
			expect(t, got, run.Valid, "")
			near(t, "total", got.TotalTPS, 600)
			near(t, "tokens a step", got.AcceptLength, 3)
			near(t, "share accepted", got.AcceptRate, 0.5)
			near(t, "p90 between tokens", got.ITLP90Ms, 10.0/3)
			if !slices.Contains(got.Caveats, forcedCaveat) {
				t.Errorf("caveats: %q", got.Caveats)
			}
		})
	}
	for _, name := range engine.Names() {
		simulate(t, name+" without speculation", &simulator.Server{Engine: name}, settings(), func(t *testing.T, b *Bench) {
			if got := b.Measure(t.Context(), decodeKey(0, 1), prompt.Prose); got.AcceptLength.Known() || got.AcceptRate.Known() || len(got.Caveats) > 0 {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestTailsNeedTheirSamples(t *testing.T) {
	sim := func() *simulator.Server {
		return &simulator.Server{Engine: engine.VLLM, Rate: 4, Latency: 50 * time.Millisecond}
	}
	for streams, want := range map[int]string{1: "||", 9: "||", 10: "50||", 20: "50|50|", 100: "50|50|50"} {
		simulate(t, fmt.Sprint(streams), sim(), settings(), func(t *testing.T, b *Bench) {
			got := b.Measure(t.Context(), decodeKey(0, streams), prompt.Prose)
			if ttfts := fmt.Sprintf("%s|%s|%s", got.TTFTP90Ms, got.TTFTP95Ms, got.TTFTP99Ms); ttfts != want {
				t.Errorf("the tails of TTFT are %s, want %s", ttfts, want)
			}
			if got.ITLP99Ms.Known() != (streams > 1) { // A stream makes 20 tokens.
				t.Errorf("p99 between tokens is %q", got.ITLP99Ms)
			}
		})
	}
}

func TestRareWaitsShowOnlyInTheFarTail(t *testing.T) {
	sim := &simulator.Server{Engine: engine.VLLM, Fault: func(_, sent int) string {
		if sent%40 == 39 {
			time.Sleep(90 * time.Millisecond)
		}
		return ""
	}}
	simulate(t, "one token in forty", sim, settings(), func(t *testing.T, b *Bench) {
		got := b.Measure(t.Context(), decodeKey(0, 2), prompt.Prose)
		near(t, "p90", got.ITLP90Ms, 10)
		near(t, "p95", got.ITLP95Ms, 10)
		near(t, "p99", got.ITLP99Ms, 100)
	})
}

func TestBurstOfAcceptedDraftsIsOneStep(t *testing.T) {
	start := time.Now()
	w := window{start, start.Add(time.Second)}
	var s steps
	for _, piece := range []chat.Piece{
		{At: start.Add(10 * time.Millisecond), Tokens: 1},
		{At: start.Add(40 * time.Millisecond), Tokens: 1, Drafted: 4, Accepted: 1},
		{At: start.Add(40 * time.Millisecond), Tokens: 1, Accepted: 1},
		{At: start.Add(40 * time.Millisecond), Tokens: 1},
		{At: start.Add(60 * time.Millisecond), Tokens: 1},
	} {
		s.add(piece, &w)
	}
	if !slices.Equal(s.gaps, []float64{10, 20}) || s.drafts != (engine.Speculation{Steps: 2, Drafted: 4, Accepted: 2}) {
		t.Errorf("gaps %v, drafts %+v", s.gaps, s.drafts)
	}
}

func TestObservedConcurrencyBeatsAReportedLimit(t *testing.T) {
	simulate(t, "limit too low", &simulator.Server{Engine: engine.SGLang}, settings(), func(t *testing.T, b *Bench) {
		b.Server.RequestLimit = 2
		got := b.Measure(t.Context(), decodeKey(0, 8), prompt.Prose)
		expect(t, got, run.Valid, "")
		near(t, "total", got.TotalTPS, 800)
	})
}

func TestPromptBeyondOneRankIsOverCapacity(t *testing.T) {
	simulate(t, "", &simulator.Server{Engine: engine.SGLang, Ranks: 4, KVBudget: 4096}, settings(), func(t *testing.T, b *Bench) {
		expect(t, b.Measure(t.Context(), prefillKey(2048), prompt.Prose), run.OverCapacity, ".*exceeds the maximum allowed length.*")
	})
}

func TestCardThatHeatsUp(t *testing.T) {
	s := settings()
	s.Duration = 10500 * time.Millisecond // ten readings
	simulate(t, "", &simulator.Server{Engine: engine.VLLM, Rate: 10}, s, func(t *testing.T, b *Bench) {
		readings := 0.0
		b.GPUs = func(context.Context) (host.State, bool) {
			readings++
			state := host.State{MemoryGB: run.Of(30 - readings), TemperatureC: run.Of(80 + readings), ClockMHz: run.Of(2000), Throttled: run.Of(0)}
			if readings > 6 {
				state.ClockMHz, state.Throttled = run.Of(1500), run.Of(1)
			}
			return state, true
		}
		got := b.Measure(t.Context(), decodeKey(0, 1), prompt.Prose)
		expect(t, got, run.Valid, "")
		if state := fmt.Sprintln(got.PeakMemoryGB, got.PeakTemperatureC, got.ClockMHz, got.ThrottledShare); state != "29 90 1800 0.4\n" {
			t.Errorf("memory, temperature, clock and throttling are %s", state)
		}
		if len(got.Caveats) != 1 || !strings.Contains(got.Caveats[0], "clock fell from 2,000 to 1,500 MHz while it served 1 request at context 0") {
			t.Errorf("caveats: %q", got.Caveats)
		}
	})
}
