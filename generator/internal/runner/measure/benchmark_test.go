package measure

import (
	"net/http/httptest"
	"testing"
	"time"

	"benchsite/generator/internal/runner/engine"
	"benchsite/generator/internal/runner/prompt"
	"benchsite/internal/simulator"
)

// BenchmarkAccuracy measures simulators over loopback HTTP on the real clock,
// and reports how far the total is from the truth.
func BenchmarkAccuracy(b *testing.B) {
	tests := []struct {
		name               string
		sim                *simulator.Server
		streams, maxTokens int
	}{
		{"32x100", &simulator.Server{Engine: engine.VLLM, Rate: 100}, 32, 8192},
		{"128x200", &simulator.Server{Engine: engine.VLLM, Rate: 200}, 128, 8192},
		{"512x100", &simulator.Server{Engine: engine.VLLM, Rate: 100}, 512, 8192},
		// Replies end inside the window, and their usage covers time outside it.
		{"4x100-final-usage", &simulator.Server{Engine: engine.Generic, Rate: 100, FinalUsageOnly: true}, 4, 700},
	}
	for _, tt := range tests {
		b.Run(tt.name, func(b *testing.B) {
			server := httptest.NewServer(tt.sim)
			defer server.Close()
			bench := newBench(b, server.URL, nil, Settings{Duration: 10 * time.Second, MaxTokens: tt.maxTokens, Timeout: time.Minute})
			var got Result
			for b.Loop() {
				got = bench.Measure(b.Context(), decodeKey(0, tt.streams), prompt.Prose)
			}
			if got.Reason != "" {
				b.Logf("%s: %s", got.Status, got.Reason)
			}
			truth := float64(tt.streams) * tt.sim.Rate
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(got.TotalTPS.Or(0), "tok/s")
			b.ReportMetric((got.TotalTPS.Or(0)/truth-1)*100, "%error")
			b.ReportMetric(got.TTFTMs.Or(0), "ttft-ms")
		})
	}
}
