package export

import (
	"bytes"
	"encoding/csv"
	"testing"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/render/table"
)

func TestCSVKeepsPrecisionAndLeavesGapsEmpty(t *testing.T) {
	r := &run.Run{ID: "a", Tool: run.Tool{Name: "=tool"}, Measurements: []run.Measurement{{
		Key:    run.Key{Phase: run.EndToEnd, RequestRate: 0.25},
		Status: run.Suspect, Reason: "1 of 2 failed, \"badly\"",
		Figures: run.Figures{TotalTPS: run.Of(1234.5678901234567), CompletedRequests: run.Of(0)},
	}}}
	r.Scores, r.OwnMetrics = map[string]float64{"gsm8k": 0.82}, []run.OwnMetric{{Name: "gsm8k", IsScore: true}}
	var buf bytes.Buffer
	if err := CSV(&buf, r, r); err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(&buf).ReadAll()
	if err != nil || len(rows) != 3 || rows[0][len(rows[0])-1] != "gsm8k" {
		t.Fatal(rows, err)
	}
	want := map[string]string{
		"run": "a", "tool": "'=tool", "phase": "end_to_end", "context": "0", "request_rate": "0.25", "status": "suspect",
		"reason": "1 of 2 failed, \"badly\"", "total_tps": "1234.5678901234567", "completed_requests": "0", "gsm8k": "0.82",
	}
	for i, column := range rows[0] {
		if rows[1][i] != want[column] {
			t.Errorf("%s: got %q, want %q", column, rows[1][i], want[column])
		}
	}
}

func TestNoTextIsAFormula(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "-2": "'-2", " @SUM(1)": " '@SUM(1)", "\t+1": "\t'+1", "a;=1": "a;'=1", "llama-bench x=1": "llama-bench x=1",
	} {
		if got := table.Inert(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
