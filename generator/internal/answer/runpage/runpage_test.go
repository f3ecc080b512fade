package runpage

import (
	"slices"
	"strings"
	"testing"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/render/table"
)

func cell(key run.Key, status run.Status, total, perRequest float64) run.Measurement {
	return run.Measurement{Key: key, Status: status, Figures: run.Figures{TotalTPS: run.Positive(total), PerRequestTPS: run.Positive(perRequest)}}
}

func decode(context, concurrency int) run.Key {
	return run.Key{Phase: run.Decode, Context: context, Concurrency: concurrency}
}

func reportOf(cells ...run.Measurement) *Report {
	run.Sort(cells)
	return NewReport(&run.Run{ID: "r", Measurements: cells}, Options{Currency: "$", ComfortableTPS: 30})
}

func chartNames(r *Report) []string {
	var names []string
	for _, c := range r.Charts {
		names = append(names, c.Name+" by "+c.X.Title)
	}
	return names
}

func TestShapesOfRuns(t *testing.T) {
	rate := func(rate, ttft float64) run.Measurement {
		m := cell(run.Key{Phase: run.EndToEnd, Context: 1024, OutputLength: 128, RequestRate: rate}, run.Valid, 100*rate, 0)
		m.TTFTMs = run.Of(ttft)
		return m
	}
	depth := func(cached int) run.Measurement {
		return cell(run.Key{Phase: run.Prefill, Context: cached + 512, CachedTokens: cached, Concurrency: 1}, run.Valid, 900, 0)
	}
	sized := func(in, out int) run.Measurement {
		return cell(run.Key{Phase: run.EndToEnd, Context: in, OutputLength: out, Concurrency: 1}, run.Valid, 50, 50)
	}
	workload := func(name string) run.Measurement {
		m := cell(decode(0, 1), run.Valid, 50, 50)
		m.Workload = name
		return m
	}
	tests := []struct {
		name, shape, tab string
		cells            []run.Measurement
		charts           []string
	}{
		{"one cell", "4 requests at context 0", "lone", []run.Measurement{cell(decode(0, 4), run.Valid, 200, 50)}, nil},
		{
			"one request over depth", "1 request at 2 contexts (0–4K)", "bars",
			[]run.Measurement{cell(decode(0, 1), run.Valid, 50, 50), cell(decode(4096, 1), run.Valid, 40, 40)},
			[]string{"total by Context"},
		},
		{
			"prompts by replies", "1 request at 3 request sizes (128–512)", "matrix",
			[]run.Measurement{sized(128, 64), sized(128, 256), sized(512, 64)}, []string{"total by Context"},
		},
		{"workloads", "1 request at context 0 · 3 workloads", "matrix workloads", []run.Measurement{workload("chat"), workload("code"), workload("prose")}, nil},
		{"prefill at depth", "prefill at 512, 512 after 1K cached", "bars", []run.Measurement{depth(0), depth(1024)}, []string{"prefill by Context"}},
		{
			"rates", "2 request rates (0.5–2) at 1K in, 128 out", "matrix", []run.Measurement{rate(0.5, 80), rate(2, 900)},
			[]string{"ttft by Offered requests a second", "total by Offered requests a second"},
		},
	}
	for _, tt := range tests {
		r := reportOf(tt.cells...)
		if tab := r.Sections[0].Panels[0].Table.Class; r.Shape != tt.shape || tab != tt.tab || !slices.Equal(chartNames(r), tt.charts) {
			t.Errorf("%s: got %q as %s with charts %q", tt.name, r.Shape, tab, chartNames(r))
		}
	}
}

func TestSuspectCellsAreShownAndNeverCount(t *testing.T) {
	suspect := cell(decode(0, 8), run.Suspect, 999, 99)
	suspect.Reason = "server ran 6 of 8 requests"
	r := reportOf(cell(decode(0, 1), run.Valid, 50, 50), cell(decode(0, 2), run.Valid, 80, 40), cell(decode(0, 4), run.Valid, 100, 25), suspect)

	want := []Figure{
		{"One request", "50.0", "tok/s", "1 request at context 0"},
		{"Peak total", "100.0", "tok/s", "4 requests at context 0"},
		{"At 30+ tok/s each", "2", "requests", "40.0 tok/s each at context 0"},
	}
	if !slices.Equal(r.Headline, want) {
		t.Errorf("headline: got %v", r.Headline)
	}
	if points := r.Charts[0].Series[0].Points; len(points) != 3 {
		t.Errorf("the chart draws %v", points)
	}
	section := r.Sections[0]
	if got := section.Panels[0].Table.Rows()[0][4]; got.Text != "999.0" || got.Tone != table.Suspect || !strings.HasSuffix(got.Detail, "¹") {
		t.Errorf("the matrix shows %+v", got)
	}
	if !slices.Equal(section.Reasons, []string{suspect.Reason}) {
		t.Errorf("reasons: got %q", section.Reasons)
	}
}

func TestRepeatsShowMedianRangeAndCount(t *testing.T) {
	key := decode(0, 1)
	r := reportOf(run.Combine([]run.Measurement{cell(key, run.Valid, 52, 0), cell(key, run.Valid, 48, 0), cell(key, run.Valid, 49, 0)}))
	if got := r.Sections[0].Panels[0].Table.Rows()[0][1]; got.Text != "49.0" || got.Detail != "48.0–52.0 · n=3" {
		t.Errorf("got %+v", got)
	}
}

func TestWorkloadsNeverShareAMatrixAndARowKeepsItsStyle(t *testing.T) {
	var cells []run.Measurement
	for _, key := range []run.Key{decode(0, 1), decode(0, 2), decode(1024, 1), decode(1024, 2)} {
		m := cell(key, run.Valid, 10, 0)
		if cells = append(cells, m); key.Context > 0 {
			m.Workload = "tg32"
			cells = append(cells, m)
		}
	}
	r := reportOf(cells...)
	if len(r.Sections) != 3 || r.Sections[2].Title != "Decode · tg32" || r.Sections[2].ID != "decode-2" {
		t.Fatalf("got %d sections, the last %+v", len(r.Sections), r.Sections[len(r.Sections)-1])
	}
	if first, second := r.Charts[0].Series[1], r.Charts[1].Series[0]; first.Name != second.Name || first.Style != second.Style {
		t.Errorf("%+v and %+v differ", first, second)
	}
}

func TestCostAppearsOnlyWhereItsDataDoes(t *testing.T) {
	m := cell(decode(0, 1), run.Valid, 100, 0)
	m.PowerW = run.Of(400)
	columns := func(hardware run.Hardware, m run.Measurement) (texts []string) {
		tab := NewReport(&run.Run{Hardware: hardware, Measurements: []run.Measurement{m}}, Options{Currency: "€"}).Tables[0]
		for i := 5; i < len(tab.Head); i++ {
			texts = append(texts, tab.Head[i].Text+"="+tab.Rows()[0][i].Text)
		}
		return texts
	}
	want := []string{"GPU power=400 W", "Tokens per GPU joule=0.250", "€ per million output tokens=2.00"}
	if got := columns(run.Hardware{PricePerHour: run.Of(0.72)}, m); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if got := columns(run.Hardware{PowerLimitW: run.Of(350)}, cell(decode(0, 1), run.Valid, 100, 0)); got != nil {
		t.Errorf("a power limit gave %q", got)
	}
}

func TestOnlyWebAddressesBecomeLinks(t *testing.T) {
	for text, want := range map[string]string{
		"github.com/a/b": "https://github.com/a/b", "http://example.com": "http://example.com",
		"a/b": "", "javascript:alert(1)": "", "javascript://example.com/%0aalert(1)": "", "git@github.com:a/b": "", "": "",
	} {
		if got := webAddress(text); got != want {
			t.Errorf("webAddress(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestCommand(t *testing.T) {
	got := Command(run.Launch{Env: map[string]string{"B": "x y", "A": "1"}, Command: "# <why>\r\nserve --n=-1 -c -2\n"})
	want := "export A=1\nexport B=&#39;x y&#39;\n<span class=comment># &lt;why&gt;</span>\n" +
		"serve <span class=flag>--n</span>=-1 <span class=flag>-c</span> -2"
	if string(got) != want {
		t.Errorf("got %q", got)
	}
}

func TestALongRunCardFoldsItsLaterFacts(t *testing.T) {
	for facts, want := range map[int][2]int{4: {5, 0}, 7: {4, 4}} {
		r := &run.Run{Date: "2026-01-02", Method: run.Method{Facts: slices.Repeat([]run.Fact{{Name: "n", Value: "v"}}, facts)}}
		if card := Cards(r, "$")[0]; [2]int{len(card.Rows), len(card.More)} != want {
			t.Errorf("%d facts and a date: %d rows shown, %d folded", facts, len(card.Rows), len(card.More))
		}
	}
}
