package measure

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/runner/chat"
	"benchsite/generator/internal/runner/engine"
	"benchsite/generator/internal/runner/host"
	"benchsite/generator/internal/runner/prompt"
	"benchsite/internal/simulator"
)

func settings() Settings {
	return Settings{Duration: 5 * time.Second, MaxTokens: 8192, Timeout: time.Minute}
}

func decodeKey(context, streams int) run.Key {
	return run.Key{Phase: run.Decode, Context: context, Concurrency: streams}
}

func prefillKey(context int) run.Key {
	return run.Key{Phase: run.Prefill, Context: context, Concurrency: 1}
}

func newBench(tb testing.TB, address string, dial chat.Dialer, s Settings) *Bench {
	tb.Helper()
	client, err := chat.New(address, "", dial)
	if err != nil {
		tb.Fatal(err)
	}
	server, err := engine.Detect(tb.Context(), client, engine.Info{})
	if err != nil {
		tb.Fatal(err)
	}
	if err := server.Greet(tb.Context()); err != nil {
		tb.Fatal(err)
	}
	b := &Bench{Settings: s, Server: server}
	if err := b.Prepare(tb.Context(), 0); err != nil {
		tb.Fatal(err)
	}
	return b
}

// simulate runs a test on a fake clock, with a bench that measures sim.
func simulate(t *testing.T, name string, sim *simulator.Server, s Settings, test func(*testing.T, *Bench)) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) { test(t, newBench(t, "simulator.test", sim.InMemory(t), s)) })
	})
}

// near checks that a figure is within 1% of the truth.
func near(t *testing.T, name string, got run.Number, want float64) {
	t.Helper()
	if v, ok := got.Get(); !ok || math.Abs(v-want) > want/100 {
		t.Errorf("%s is %q, want %v within 1%%", name, got, want)
	}
}

func expect(t *testing.T, got Result, status run.Status, reason string) {
	t.Helper()
	if got.Status != status || !regexp.MustCompile("^"+reason+"$").MatchString(got.Reason) {
		t.Errorf("got %s (%s), want %s (%s)", got.Status, got.Reason, status, reason)
	}
	if !status.HasNumbers() && got.Figures != (run.Figures{}) {
		t.Errorf("a cell that is %s has figures: %+v", status, got.Figures)
	}
}

func TestDecodeIsWithinOnePercentInEveryDialect(t *testing.T) {
	for _, name := range engine.Names() {
		for _, chunk := range []int{1, 3, 7} {
			for _, finalOnly := range []bool{false, true} {
				// Replies of 140 tokens end several times inside the window.
				for _, maxTokens := range []int{140, 8192} {
					sim := &simulator.Server{Engine: name, ChunkTokens: chunk, FinalUsageOnly: finalOnly, Reasoning: chunk == 3}
					s := settings()
					s.MaxTokens = maxTokens
					title := fmt.Sprintf("%s,chunk=%d,final=%t,max=%d", name, chunk, finalOnly, maxTokens)
					simulate(t, title, sim, s, func(t *testing.T, b *Bench) {
						got := b.Measure(t.Context(), decodeKey(2048, 4), prompt.Prose)
						expect(t, got, run.Valid, "")
						near(t, "total", got.TotalTPS, 400)
						near(t, "per request", got.PerRequestTPS, 100)
						near(t, "time between tokens", got.ITLMs, 10)
						near(t, "tokens", got.OutputTokens, 2000)
						near(t, "prompt", got.PromptTokens, 2048)
						scaled := chunk > 1 && (finalOnly || name == engine.Ollama)
						if slices.Contains(got.Caveats, scaledCaveat) != scaled || got.Cache != run.Warm {
							t.Errorf("cache %q, caveats %q", got.Cache, got.Caveats)
						}
					})
				}
			}
		}
	}
}

func TestSlowChunksAtTheWindowsEdgesCountByTheirShare(t *testing.T) {
	sim := &simulator.Server{Engine: engine.VLLM, Rate: 11, ChunkTokens: 8}
	simulate(t, "seven chunks a window", sim, settings(), func(t *testing.T, b *Bench) {
		got := b.Measure(t.Context(), decodeKey(0, 2), prompt.Prose)
		expect(t, got, run.Valid, "")
		near(t, "total", got.TotalTPS, 22)
	})
}

func TestRareDoubleChunksAreNotLost(t *testing.T) {
	simulate(t, "one in twenty", &simulator.Server{Engine: engine.Ollama, DoubleEvery: 20}, settings(), func(t *testing.T, b *Bench) {
		for _, streams := range []int{1, 2} {
			got := b.Measure(t.Context(), decodeKey(0, streams), prompt.Prose)
			expect(t, got, run.Valid, "")
			near(t, "total", got.TotalTPS, float64(100*streams))
		}
	})
}

func TestUnevenChunksAreUncertain(t *testing.T) {
	replies := []chat.Reply{{OutputTokens: 1000, Pieces: 250}, {OutputTokens: 1000, Pieces: 750}, {OutputTokens: 9, Pieces: 1, Counted: true}}
	ratio, uncertainty := tokensPerChunk(replies)
	near(t, "tokens per chunk", run.Of(ratio), 2)
	near(t, "uncertainty", run.Of(uncertainty), 0.354)
}

func TestRestartsAreNoQueue(t *testing.T) {
	s := settings()
	s.MaxTokens = 90
	sim := &simulator.Server{Engine: engine.VLLM, Latency: 100 * time.Millisecond}
	simulate(t, "a reply a second", sim, s, func(t *testing.T, b *Bench) {
		got := b.Measure(t.Context(), decodeKey(0, 4), prompt.Prose)
		expect(t, got, run.Valid, "")
		near(t, "total", got.TotalTPS, 360)
		near(t, "per request", got.PerRequestTPS, 100)
		near(t, "active", got.ActiveRequests, 3.6)
		near(t, "completed", got.CompletedRequests, 20)
		near(t, "TTFT", got.TTFTMs, 100)
	})
}

func TestPrefillIsColdEveryTime(t *testing.T) {
	for _, name := range engine.Names() {
		simulate(t, name, &simulator.Server{Engine: name, PrefillRate: 8192}, settings(), func(t *testing.T, b *Bench) {
			for range 2 {
				got := b.Measure(t.Context(), prefillKey(8192), prompt.Prose)
				expect(t, got, run.Valid, "")
				near(t, "speed", got.TotalTPS, 8192)
				near(t, "TTFT", got.TTFTMs, 1000)
				near(t, "samples", got.CompletedRequests, 2)
				if got.Cache != run.Cold {
					t.Errorf("cache is %q", got.Cache)
				}
			}
		})
	}
}

func TestDecodeTTFTIsWarmUnlessTheServerKeepsNoCache(t *testing.T) {
	for _, distinct := range []bool{false, true} {
		s := settings()
		s.Distinct = distinct
		sim := &simulator.Server{Engine: engine.LlamaCpp, Latency: 50 * time.Millisecond}
		simulate(t, fmt.Sprint("distinct=", distinct), sim, s, func(t *testing.T, b *Bench) {
			near(t, "TTFT", b.Measure(t.Context(), decodeKey(10_000, 2), prompt.Prose).TTFTMs, 50)
			prompts, _ := b.fitter.Fit(t.Context(), prompt.Prose, 10_000)
			bodies := b.bodies(newConversations(prompts, 2, distinct), 1)
			if slices.Equal(bodies[0], bodies[1]) == distinct {
				t.Errorf("the streams' requests are equal: %t", distinct)
			}
		})
	}
	simulate(t, "no cache", &simulator.Server{Engine: engine.LlamaCpp, NoCache: true}, settings(), func(t *testing.T, b *Bench) {
		got := b.Measure(t.Context(), decodeKey(100_000, 2), prompt.Prose)
		expect(t, got, run.Valid, "") // The window waits for the slow start.
		near(t, "total", got.TotalTPS, 200)
		near(t, "TTFT", got.TTFTMs, 10_000)
		if got.Cache != run.Cold || !slices.Contains(got.Caveats, coldCaveat) {
			t.Errorf("cache %q, caveats %q", got.Cache, got.Caveats)
		}
	})
}

func TestWindowWaitsForAStreamThatMissesTheCache(t *testing.T) {
	var unlucky atomic.Int64
	sim := &simulator.Server{Engine: engine.LlamaCpp, PrefillRate: 100, Fault: func(request, sent int) string {
		if sent == 0 && int64(request) == unlucky.Load() {
			time.Sleep(10 * time.Second) // as long as the prompt takes cold
		}
		return ""
	}}
	simulate(t, "after a warm round that hit", sim, settings(), func(t *testing.T, b *Bench) {
		const ahead, warming = 1, 2
		unlucky.Store(int64(sim.Requests() + ahead + warming + 1))
		got := b.Measure(t.Context(), decodeKey(1000, 2), prompt.Prose)
		expect(t, got, run.Valid, "")
		near(t, "total", got.TotalTPS, 200)
		near(t, "TTFT, between a hit and the miss", got.TTFTMs, 5000)
	})
}

// after returns a fault that ends every reply with text after some tokens.
func after(tokens int, text string) func(int, int) string {
	return func(_, sent int) string {
		if sent == tokens {
			return text
		}
		return ""
	}
}

// once returns a fault that strikes the first reply to reach some tokens.
func once(tokens int, strike func() string) func(int, int) string {
	var struck atomic.Bool
	return func(_, sent int) string {
		if sent == tokens && !struck.Swap(true) {
			return strike()
		}
		return ""
	}
}

func pause(d time.Duration) func() string {
	return func() string {
		time.Sleep(d)
		return ""
	}
}

func TestFaults(t *testing.T) {
	const (
		crash    = "data: {\"error\":{\"message\":\"engine died\"}}\n\ndata: [DONE]\n\n"
		poolFull = "data: {\"error\":{\"code\":500,\"message\":\"Context size has been exceeded.\"}}\n\n"
		aborted  = "data: {\"choices\":[{\"delta\":{},\"finish_reason\":\"abort\"}]}\n\ndata: [DONE]\n\n"
	)
	type sim = simulator.Server
	tests := []struct {
		name   string
		sim    *sim
		key    run.Key
		status run.Status
		reason string
	}{
		{"known slots", &sim{Engine: "llama.cpp", Slots: 2}, decodeKey(0, 4), run.Suspect, "the server ran 2 of 4 requests at once; 2 requests got no token in the window, so TTFT counts only the wait until the cell ended"},
		{"hidden slots", &sim{Engine: "ollama", Slots: 1}, decodeKey(0, 3), run.Suspect, "the server ran 1 of 3 requests at once; 2 requests got no token in the window, so TTFT counts only the wait until the cell ended"},
		{"one slot short", &sim{Engine: "generic", Slots: 15}, decodeKey(0, 16), run.Suspect, "the server ran 15 of 16 requests at once; 1 request got no token in the window, so TTFT counts only the wait until the cell ended"},
		{"truncated prefill", &sim{Engine: "ollama", TruncateAt: 4096}, prefillKey(8192), run.Suspect, "the prompt was truncated: the server read 4,096 of 8,192 tokens"},
		{"truncated a little", &sim{Engine: "ollama", TruncateAt: 4096}, decodeKey(4300, 1), run.Suspect, "the prompt was truncated: .* 4,096 of 4,300 tokens"},
		{"truncated behind a tokenizer", &sim{Engine: "vllm", TruncateAt: 4096}, decodeKey(8192, 1), run.Suspect, "the prompt was truncated.*"},
		{"context under the task", &sim{Engine: "vllm"}, decodeKey(4, 1), run.Suspect, `the prompt had \d+ tokens, not 4`},
		{"loop", &sim{Engine: "vllm", Loop: true, Rate: 200}, decodeKey(0, 1), run.Suspect, "the output repeats itself.*"},
		{"loop in reasoning", &sim{Engine: "sglang", Loop: true, Reasoning: true, Rate: 200}, decodeKey(0, 1), run.Suspect, "the output repeats itself.*"},
		{"no usage", &sim{Engine: "generic", NoUsage: true}, decodeKey(1024, 1), run.Suspect, "the server reports no token counts.*"},
		{"stall", &sim{Engine: "vllm", Fault: once(200, pause(2*time.Second))}, decodeKey(0, 2), run.Suspect, "a stream stalled for 2.0 s"},
		{"stall at the end", &sim{Engine: "vllm", Fault: once(400, pause(time.Hour))}, decodeKey(0, 1), run.Suspect, "a stream stalled for 2.0 s"},
		{"silent window", &sim{Engine: "vllm", Fault: once(50, pause(time.Hour))}, decodeKey(0, 1), run.Error, "no token arrived during the window"},
		{"one failure", &sim{Engine: "vllm", Fault: once(200, func() string { return crash })}, decodeKey(0, 4), run.Suspect, `1 of 5 requests failed \(error inside the stream: engine died\)`},
		{"all fail", &sim{Engine: "vllm", Fault: after(100, crash)}, decodeKey(0, 4), run.Error, `\d+ requests failed: error inside the stream: engine died`},
		{"all stop short", &sim{Engine: "ollama", Fault: after(30, "\n")}, decodeKey(0, 2), run.Error, "the stream ended without a finish reason"},
		{"all aborted", &sim{Engine: "sglang", Fault: after(100, aborted)}, decodeKey(0, 1), run.Error, `3 requests failed: .* with "abort"`},
		{"pool full", &sim{Engine: "llama.cpp", Fault: after(300, poolFull)}, decodeKey(0, 4), run.OverCapacity, ".*Context size has been exceeded."},
		{"hidden context limit", &sim{Engine: "generic", ContextLimit: 4096}, prefillKey(8192), run.OverCapacity, "HTTP 400: .*maximum context length.*"},
		{"output cut to the limit", &sim{Engine: "vllm", ContextLimit: 4096}, decodeKey(3900, 2), run.Valid, ""},
		{"no streaming", &sim{Engine: "ollama", ChunkTokens: 1 << 20}, decodeKey(0, 1), run.Error, "the server does not stream.*"},
		{"strict server", &sim{Engine: "generic", Strict: true}, decodeKey(0, 2), run.Valid, ""},
		{"other clients", &sim{Engine: "vllm", OtherRequests: 2}, decodeKey(0, 1), run.Suspect, "the server also ran 2 requests of another client; .*still busy with 2 other requests.*"},
	}
	for _, tt := range tests {
		simulate(t, tt.name, tt.sim, settings(), func(t *testing.T, b *Bench) {
			expect(t, b.Measure(t.Context(), tt.key, prompt.Prose), tt.status, tt.reason)
		})
	}
}

func TestEveryWaitHasALimit(t *testing.T) {
	simulate(t, "prefill", &simulator.Server{Engine: engine.VLLM, PrefillRate: 100}, settings(), func(t *testing.T, b *Bench) {
		expect(t, b.Measure(t.Context(), prefillKey(8192), prompt.Prose), run.Error, "no complete answer within 1m0s")
	})
}

func TestClosedStreamsDoNotReachTheNextCell(t *testing.T) {
	for name, linger := range map[string]time.Duration{
		engine.VLLM:    20 * time.Second, // Its gauges show when it is idle.
		engine.Generic: 2 * time.Second,  // A pause has to do.
		engine.SGLang:  time.Hour,        // Its replies are aborted by name.
	} {
		sim := &simulator.Server{Engine: name, Linger: linger}
		simulate(t, name, sim, settings(), func(t *testing.T, b *Bench) {
			b.Measure(t.Context(), decodeKey(0, 4), prompt.Prose)
			if busy := b.drain(t.Context()); busy != 0 || sim.Running() != 0 {
				t.Errorf("%d requests are left running", sim.Running())
			}
		})
	}
}

func TestPowerIsTheMeanOverTheWindow(t *testing.T) {
	sim := &simulator.Server{Engine: engine.VLLM}
	simulate(t, "", sim, settings(), func(t *testing.T, b *Bench) {
		b.GPUs = func(context.Context) (host.State, bool) {
			return host.State{PowerW: run.Of(20 + 100*float64(sim.Running()))}, true
		}
		near(t, "decode power", b.Measure(t.Context(), decodeKey(0, 3), prompt.Prose).PowerW, 320)
		near(t, "prefill power", b.Measure(t.Context(), prefillKey(32768), prompt.Prose).PowerW, 120)
	})
}

func TestOverloadedClientIsSuspect(t *testing.T) {
	start := time.Now()
	for l, status := range map[lag]run.Status{
		{lost: time.Second, worst: 200 * time.Millisecond}:      run.Valid,
		{lost: 10 * time.Second, worst: 200 * time.Millisecond}: run.Suspect,
		{lost: 4 * time.Second, worst: 4 * time.Second}:         run.Suspect,
	} {
		result := Result{Measurement: run.Measurement{Status: run.Valid}}
		(&observation{window: window{start, start.Add(30 * time.Second)}, lag: l}).checkClient(&result)
		if result.Status != status {
			t.Errorf("%+v: got %s, want %s", l, result.Status, status)
		}
	}
}
