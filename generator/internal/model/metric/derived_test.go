package metric

import (
	"testing"

	"benchsite/generator/internal/model/run"
)

func TestCost(t *testing.T) {
	var none run.Number
	tests := []struct {
		name                  string
		phase                 run.Phase
		status                run.Status
		tps, watts, hourly    run.Number
		wantTokens, wantPrice run.Number
	}{
		{"decode", run.Decode, run.Valid, run.Of(1250), run.Of(250), run.Of(9), run.Of(5), run.Of(2)},
		{"end to end", run.EndToEnd, run.Suspect, run.Of(1250), run.Of(500), run.Of(4.5), run.Of(2.5), run.Of(1)},
		{"prefill has no price", run.Prefill, run.Valid, run.Of(5000), run.Of(250), run.Of(9), run.Of(20), none},
		{"a power limit is no measurement", run.Decode, run.Valid, run.Of(1250), none, none, none, none},
		{"a meter that read nothing", run.Decode, run.Valid, run.Of(1250), run.Of(0), run.Of(0), none, run.Of(0)},
		{"negative inputs", run.Decode, run.Valid, run.Of(1250), run.Of(-1), run.Of(-1), none, none},
		{"no output", run.Decode, run.Suspect, run.Of(0), run.Of(250), run.Of(9), run.Of(0), none},
		{"failed", run.Decode, run.Error, run.Of(1250), run.Of(250), run.Of(9), none, none},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			r := &run.Run{Hardware: run.Hardware{PowerLimitW: run.Of(350), PricePerHour: test.hourly}}
			m := &run.Measurement{
				Key: run.Key{Phase: test.phase}, Status: test.status,
				Figures: run.Figures{TotalTPS: test.tps, PowerW: test.watts},
			}
			if got := Energy.Of(r, m); got != test.wantTokens {
				t.Errorf("TokensPerJoule = %q, want %q", got, test.wantTokens)
			}
			if got := Price.Of(r, m); got != test.wantPrice {
				t.Errorf("PricePerMillion = %q, want %q", got, test.wantPrice)
			}
		})
	}
}
