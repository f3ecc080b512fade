package diag

import "testing"

func TestProblemReadsAsPlaceFaultCure(t *testing.T) {
	line, col := Position([]byte("a\néé!"), 6)
	tests := map[string]Problem{
		"a.json:2:3: cut short; copy it again": {File: "a.json", Line: line, Col: col, What: "cut short", Cure: "copy it again"},
		"run.toml:4: warning: unknown key":     {File: "run.toml", Line: 4, What: "unknown key", Warning: true},
		"no runs":                              {What: "no runs"},
	}
	for want, problem := range tests {
		if got := problem.Error(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
