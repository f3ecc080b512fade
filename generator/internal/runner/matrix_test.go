package runner

import (
	"fmt"
	"strings"
	"testing"

	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/runner/engine"
	"benchsite/internal/simulator"
)

func TestDefaultMatrixFitsTheLimits(t *testing.T) {
	for _, test := range []struct {
		context, requests int
		want              string
	}{
		{0, 0, "[0 16384 32768 65536 122880] [1 2 4 8 16 32 64 128]"},
		{256 << 10, 256, "[0 16384 32768 65536 122880] [1 2 4 8 16 32 64 128]"},
		{32 << 10, 6, "[0 8192 16384 24576] [1 2 4 6]"},
		{4096, 4, "[0 1024 2048 3072] [1 2 4]"},
		{256, 1, "[0] [1]"},
	} {
		server := engine.Info{ContextLimit: test.context, RequestLimit: test.requests}
		if got := fmt.Sprint(distinct(fittingContexts(server)), fittingLoads(server)); got != test.want {
			t.Errorf("%d tokens and %d requests give %s, want %s", test.context, test.requests, got, test.want)
		}
	}
}

func TestDepthsAreResumedAndNeedTheCache(t *testing.T) {
	inLab(t, &simulator.Server{Engine: "llama.cpp", Rate: 50, NoCache: true}, func(l *lab) {
		l.PrefillContexts, l.PrefillDepths = []config.Tokens{512}, []config.Tokens{0, 1024}
		l.mustRun()
		l.expectCells("ve" + "vvvv")
		if reason := l.saved().Measurements[1].Reason; !strings.Contains(reason, "cache") {
			l.Errorf("the reason is %q", reason)
		}
		l.Benchmark, l.Mode = config.Benchmark{Name: "a", URL: l.URL, PrefillContexts: []config.Tokens{256}}, Resume
		l.mustRun()
		l.expectCells("vvee" + "vvvv")
	})
}

func TestTTFTHoldsTheWaitOfQueuedRequests(t *testing.T) {
	inLab(t, &simulator.Server{Engine: "llama.cpp", Rate: 50, Slots: 2}, func(l *lab) {
		l.Contexts, l.Concurrency, l.KVBudget = []config.Tokens{0}, []int{8}, 1<<20
		l.mustRun()
		if cell := l.saved().Measurements[0]; cell.TTFTMs.Or(0) < 5000 || !strings.Contains(cell.Reason, "6 requests") {
			l.Errorf("six requests waited out the window, yet TTFT is %s ms (%s)", cell.TTFTMs, cell.Reason)
		}
	})
}
