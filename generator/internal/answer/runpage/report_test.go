package runpage

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/chart"
	"benchsite/generator/internal/render/table"
)

func texts(cells []table.Cell) string {
	var parts []string
	for _, c := range cells {
		parts = append(parts, units.Join("/", c.Text, c.Note))
	}
	return strings.Join(parts, "|")
}

func TestEveryMetricIsOnThePageAndCanBeCharted(t *testing.T) {
	r := &run.Run{Hardware: run.Hardware{GPU: "A", GPUCount: 2, PricePerHour: run.Of(9)}}
	for _, load := range []int{1, 2} {
		m := run.Measurement{Key: decode(0, load), Status: run.Valid}
		for i, figure := range run.AllFigures {
			*figure.Field(&m.Figures) = run.Of(float64(101 + 7*i))
		}
		r.Measurements = append(r.Measurements, m)
	}
	report, charts := NewReport(r, Options{Currency: "$"}), EveryChart(r, "$")
	if len(report.Tables) != 2 || len(report.Sections[0].Panels) > 6 {
		t.Fatalf("%d tables and %d panels", len(report.Tables), len(report.Sections[0].Panels))
	}
	shown := texts(report.Tables[0].Rows()[0]) + "|" + texts(report.Tables[1].Rows()[0])
	for _, measure := range metric.All {
		if measure.Name == "combined_tps" || measure.Name == metric.RequestRate.Name {
			continue // The total stands for the one, and the cell's place has the other.
		}
		if want := measure.Text(r, &r.Measurements[0]); !strings.Contains(shown, want) {
			t.Errorf("%s is %s, which is not in %s", measure.Name, want, shown)
		}
		if !slices.ContainsFunc(charts, func(c *chart.Chart) bool { return c.Name == measure.Slug }) {
			t.Errorf("%s has no chart", measure.Name)
		}
	}
}

func TestPrefillCanBeChartedBesideAMatrix(t *testing.T) {
	prefill := func(context int) run.Measurement {
		return cell(run.Key{Phase: run.Prefill, Context: context, Concurrency: 1}, run.Valid, 900, 0)
	}
	r := reportOf(prefill(512), prefill(1024), cell(decode(0, 1), run.Valid, 50, 0), cell(decode(0, 2), run.Valid, 80, 0))
	r.Charts = EveryChart(r.Run, "$")
	if got, want := chartNames(r), []string{"total by Requests at once", "prefill by Context"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSparseCellsAreListed(t *testing.T) {
	var cells []run.Measurement
	for i := range 100 {
		cells = append(cells, cell(decode(1000+200*i, 1+i), run.Valid, 50, 0), cell(decode(1000+200*i, 200+i), run.Valid, 60, 0))
	}
	r := reportOf(cells...)
	list := r.Sections[0].Panels[0].Table
	if len(list.Rows()) != 200 || texts(list.Head) != "Context|Requests at once|Total tok/s" || texts(list.Rows()[1]) != "1,000|200|60.0" || len(r.Charts) > 0 {
		t.Errorf("%d rows under %s, the second %s; %d charts", len(list.Rows()), texts(list.Head), texts(list.Rows()[1]), len(r.Charts))
	}
}

func TestASuspectCellDoesNotScaleTheBars(t *testing.T) {
	r := reportOf(cell(decode(0, 1), run.Valid, 50, 0), cell(decode(1024, 1), run.Valid, 25, 0), cell(decode(2048, 1), run.Suspect, 1e6, 0))
	for i, want := range []float64{1, 0.5, 1} {
		if got := r.Sections[0].Panels[0].Table.Rows()[i][1].Share; got != want {
			t.Errorf("bar %d has the share %v, want %v", i, got, want)
		}
	}
}

func TestWorkloadsAreSideBySideWithAcceptance(t *testing.T) {
	var cells []run.Measurement
	for i, name := range []string{"code", "prose"} {
		for _, load := range []int{1, 4} {
			m := cell(decode(0, load), run.Valid, float64(100*load/(i+1)), 0)
			m.Workload, m.AcceptLength = name, run.Of(float64(3-i))
			cells = append(cells, m)
		}
	}
	r := reportOf(cells...)
	got := r.Sections[0].Panels[0].Table
	if len(r.Sections) != 1 || texts(got.Head) != "Cell|code|prose" || texts(got.Rows()[1]) != "4 requests/at context 0|400.0/3.00 tokens a step|200.0/2.00 tokens a step" {
		t.Errorf("%d sections, the first with %s over %s", len(r.Sections), texts(got.Head), texts(got.Rows()[1]))
	}
	if lines := r.Charts[0].Series; len(lines) != 2 || lines[1].Name != "prose" || r.Headline[0].Cell != "1 request at context 0, prose" {
		t.Errorf("the chart has %+v, and the headline %+v", lines, r.Headline)
	}
	if every := r.EverySection(); every[len(every)-1].ID != "decode-2" {
		t.Error("the second workload cannot be embedded")
	}
}

func TestAMeanPerRequestIsShownAsOne(t *testing.T) {
	mean := func(load int, speed float64) run.Measurement {
		m := cell(decode(0, load), run.Valid, speed*float64(load), 0)
		m.PerRequestMeanTPS = run.Of(speed)
		return m
	}
	r := reportOf(mean(1, 50), mean(4, 35), mean(8, 20))
	panel := r.Sections[0].Panels[1]
	for _, tt := range [][2]string{
		{panel.Label + ": " + texts(panel.Table.Rows()[0]), "Mean per request: 0|50.0|35.0|20.0"},
		{r.Headline[2].Cell, "35.0 tok/s each on average at context 0"},
		{texts(r.Capacity.Table.Head[2:3]) + ": " + texts(r.Capacity.Table.Rows()[0]), "Mean tok/s each: 0|4|35.0|8 users: 20.0 tok/s"},
		{r.Charts[1].Title, "Mean speed per request"},
		{texts(r.Tables[0].Head[4:]), "Total tok/s|Mean per request tok/s"},
	} {
		if tt[0] != tt[1] {
			t.Errorf("got %q, want %q", tt[0], tt[1])
		}
	}
}

func TestARunIsNamedByItsLabelOrVariant(t *testing.T) {
	model, gpu := run.Model{Name: "M"}, run.Hardware{GPU: "G"}
	for want, r := range map[string]*run.Run{
		"M on G · fast":  {Model: model, Hardware: gpu, Label: "fast", Variant: "rocm7"},
		"M · rocm7":      {Model: model, Variant: "rocm7"},
		"rocm7 on G":     {ID: "a-long-id", Hardware: gpu, Variant: "rocm7"},
		"Mine":           {Title: "Mine", Variant: "rocm7"},
		"Mine · fast":    {Title: "Mine", Label: "fast"},
		"The fast setup": {Title: "The fast setup", Label: "fast"},
	} {
		if got := Title(r); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestARunThatOnlyFailed(t *testing.T) {
	r := NewReport(&run.Run{
		ID: "r", Settings: []run.Setting{{Name: "hipblaslt", Value: "off"}},
		FailedAttempts: []run.Attempt{{Reason: "out of memory"}, {Reason: "GPU fault"}, {Reason: "out of memory"}},
	}, Options{})
	got := fmt.Sprint(r.Failures, r.Summary(), r.Cards[0].Title, r.Cards[0].Rows[0].Value)
	if want := "[out of memory (2 attempts) GPU fault]Nothing was measured.Settingsoff"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPrefillAloneIsNotCalledOutput(t *testing.T) {
	r := &run.Run{
		Method:       run.Method{Footnotes: []run.Footnote{{Text: "Latencies are medians. Total tok/s is output across all simultaneous requests."}}},
		Measurements: []run.Measurement{cell(run.Key{Phase: run.Prefill, Context: 512, Concurrency: 1}, run.Valid, 900, 0)},
	}
	if got := NewReport(r, Options{}).Preface; got != "Latencies are medians." {
		t.Errorf("got %q", got)
	}
}

func TestUnrecordedLengthsAreNotContextZero(t *testing.T) {
	r := NewReport(&run.Run{Measurements: []run.Measurement{
		cell(run.Key{Phase: run.EndToEnd, Concurrency: 1}, run.Valid, 50, 50),
		cell(run.Key{Phase: run.EndToEnd, Concurrency: 2}, run.Valid, 90, 45),
	}}, Options{})
	if row := texts(r.Sections[0].Panels[0].Table.Rows()[0]); row != "unknown lengths|50.0|90.0" || !strings.HasSuffix(r.Shape, " at unknown lengths") {
		t.Errorf("the row is %s, and the shape %s", row, r.Shape)
	}
}

func TestARunWithoutSpeedLeadsWithWhatItHas(t *testing.T) {
	with := func(key run.Key, figures run.Figures, own map[string]float64) run.Measurement {
		return run.Measurement{Key: key, Status: run.Valid, Figures: figures, OwnFigures: own}
	}
	latency := func(key run.Key) run.Measurement { return with(key, run.Figures{LatencyMs: run.Of(900)}, nil) }
	for _, tt := range []struct {
		cells       []run.Measurement
		metric, top string
	}{
		{[]run.Measurement{latency(decode(0, 1))}, "latency_ms", "900 ms"},
		{[]run.Measurement{latency(decode(0, 1)), latency(decode(0, 2))}, "latency_ms", "900 ms"},
		{[]run.Measurement{latency(decode(0, 1)), latency(decode(512, 1))}, "latency_ms", "900 ms"},
		{[]run.Measurement{with(decode(0, 1), run.Figures{LatencyMeanMs: run.Of(70)}, nil)}, "latency_mean_ms", "70 ms"},
		{[]run.Measurement{with(decode(0, 1), run.Figures{}, map[string]float64{"peak": 51})}, "peak", "51"},
		{nil, "", "82"},
	} {
		r := NewReport(&run.Run{
			Measurements: tt.cells, Scores: map[string]float64{"gsm8k": 82}, OwnMetrics: []run.OwnMetric{{Name: "peak"}, {Name: "gsm8k", IsScore: true}},
		}, Options{})
		if len(r.Headline) == 0 || r.Headline[0].Text() != tt.top || r.Shape == "Nothing was measured" {
			t.Errorf("%s: headline %v over %q", tt.metric, r.Headline, r.Shape)
		}
		if tt.cells != nil && r.Sections[0].Panels[0].Metric != tt.metric {
			t.Errorf("leads with %s, want %s", r.Sections[0].Panels[0].Metric, tt.metric)
		}
	}
}
