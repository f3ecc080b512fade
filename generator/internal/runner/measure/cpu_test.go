package measure

import (
	"context"
	"testing"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/runner/engine"
	"benchsite/generator/internal/runner/host"
	"benchsite/generator/internal/runner/prompt"
	"benchsite/internal/simulator"
)

func TestBusyMachine(t *testing.T) {
	for _, tt := range []struct {
		name   string
		onCPU  bool
		spent  host.CPUTimes // between two readings, on four processors
		share  run.Number
		status run.Status
		reason string
	}{
		{"busy", true, host.CPUTimes{Total: 40, Busy: 40, Server: 22, Own: 2}, run.Of(0.4), run.Suspect, "other programs used 40% of the processors.*"},
		{"busy beside a GPU", false, host.CPUTimes{Total: 40, Busy: 40, Server: 22, Own: 2}, run.Of(0.4), run.Valid, ""},
		{"busy with the benchmark", true, host.CPUTimes{Total: 40, Busy: 40, Server: 26, Own: 12}, run.Of(0.05), run.Valid, ""},
		{"behind a proxy", true, host.CPUTimes{Total: 40, Busy: 40, Server: 0.5}, run.Number{}, run.Valid, ""},
		{"too short to tell", true, host.CPUTimes{Total: 0.4, Busy: 0.4, Server: 0.1}, run.Number{}, run.Valid, ""},
	} {
		simulate(t, tt.name, &simulator.Server{Engine: engine.VLLM, Rate: 10}, settings(), func(t *testing.T, b *Bench) {
			n := 0.0
			b.OnCPU, b.CPU = tt.onCPU, func(context.Context) (host.CPUTimes, bool) {
				n++
				return host.CPUTimes{Processors: 4, Total: n * tt.spent.Total, Busy: n * tt.spent.Busy, Server: n * tt.spent.Server, Own: n * tt.spent.Own}, true
			}
			for _, key := range []run.Key{prefillKey(1024), decodeKey(0, 1)} {
				got := b.Measure(t.Context(), key, prompt.Prose)
				expect(t, got, tt.status, tt.reason)
				if got.OtherCPUShare != tt.share {
					t.Errorf("%s: the share is %v, want %v", key.Phase, got.OtherCPUShare, tt.share)
				}
			}
		})
	}
}
