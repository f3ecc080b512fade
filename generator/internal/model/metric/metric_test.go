package metric

import (
	"testing"

	"benchsite/generator/internal/model/run"
)

func TestEveryMetricIsDescribedAndFoundByBothNames(t *testing.T) {
	for _, m := range All {
		if m.Label == "" || m.Title == "" || m.Better != "" && m.Better != Higher && m.Better != Lower {
			t.Errorf("%s is described as %+v", m.Name, m)
		}
		for _, name := range []string{m.Name, m.Slug} {
			if found, _ := Find(name); found.Name != m.Name {
				t.Errorf("%s leads to %q", name, found.Name)
			}
		}
	}
}

func TestValues(t *testing.T) {
	r := &run.Run{Hardware: run.Hardware{GPU: "4x RTX 3090"}}
	cell := &run.Measurement{Status: run.Valid, Figures: run.Figures{TotalTPS: run.Of(1000), AcceptRate: run.Of(0.5), ITLP95Ms: run.Of(12.34)}}
	tail, _ := Find("itl_p95_ms")
	for _, tt := range []struct {
		metric      Metric
		run         *run.Run
		label, text string
	}{
		{PerGPU, r, "Per GPU", "250.0"},
		{PerGPU, &run.Run{}, "Per GPU", "—"},
		{AcceptRate, r, "Drafts accepted", "50.0"},
		{tail, r, "Time between tokens p95", "12.3"},
	} {
		if got := tt.metric.Text(tt.run, cell); got != tt.text || tt.metric.Label != tt.label {
			t.Errorf("%s is %s, want %s %s", tt.metric.Label, got, tt.label, tt.text)
		}
	}
}
