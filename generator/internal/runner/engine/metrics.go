package engine

import (
	"bytes"
	"context"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/runner/chat"
)

// metrics is a Prometheus text page. A series is parsed only when it is asked
// for, so a line that is broken elsewhere on the page does no harm.
type metrics []byte

// scrape returns the server's metrics, which are empty when it has none.
func scrape(ctx context.Context, c *chat.Client, path string) metrics {
	page, _ := c.Text(ctx, path)
	return page
}

type sample struct {
	labels map[string]string
	value  float64
}

// series returns the samples of exactly this name.
func (m metrics) series(name string) []sample {
	var wanted bytes.Buffer
	for line := range bytes.Lines(m) {
		if bytes.HasPrefix(line, []byte(name)) {
			wanted.Write(bytes.TrimSpace(line))
			wanted.WriteByte('\n')
		}
	}
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(&wanted)
	if err != nil {
		return nil
	}
	var samples []sample
	for _, metric := range families[name].GetMetric() {
		labels := map[string]string{}
		for _, label := range metric.GetLabel() {
			labels[label.GetName()] = label.GetValue()
		}
		samples = append(samples, sample{labels, metric.GetUntyped().GetValue()})
	}
	return samples
}

// sum adds a value over data-parallel engines. The other ranks of one engine
// only repeat its first.
func (m metrics) sum(name string) float64 {
	first := func(rank string) bool { return rank == "" || rank == "0" }
	total := 0.0
	for _, s := range m.series(name) {
		if first(s.labels["tp_rank"]) && first(s.labels["pp_rank"]) {
			total += s.value
		}
	}
	return total
}

// mean averages a gauge over the ranks that have set it.
func (m metrics) mean(name string) run.Number {
	var total, ranks float64
	for _, s := range m.series(name) {
		if s.value > 0 {
			total, ranks = total+s.value, ranks+1
		}
	}
	return run.Of(total / ranks)
}
