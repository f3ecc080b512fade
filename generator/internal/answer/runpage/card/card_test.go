package card

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"
	"image/png"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/render/picture"
)

var options = Options{ComfortableTPS: 30}

// matrix returns an invented run whose speed is 100 a request.
func matrix(rows, columns int) *run.Run {
	r := &run.Run{ID: "test", Model: run.Model{Name: "Model"}, Hardware: run.Hardware{GPU: "GPU"}}
	for i := range rows {
		for j := range columns {
			r.Measurements = append(r.Measurements, run.Measurement{
				Key:     run.Key{Phase: run.Decode, Context: i * 8192, Concurrency: 1 << j},
				Status:  run.Valid,
				Figures: run.Figures{TotalTPS: run.Of(float64(int(100)<<j + i)), PerRequestTPS: run.Of(100)},
			})
		}
	}
	return r
}

func texts(l *layout) []string {
	var all []string
	for _, line := range l.Lines {
		var text strings.Builder
		for _, s := range line.Spans {
			text.WriteString(s.Text)
		}
		all = append(all, text.String())
	}
	return all
}

func TestWhatACardSays(t *testing.T) {
	for name, c := range map[string]struct {
		run    *run.Run
		change func(*run.Run)
		want   []string
	}{
		"matrix":   {matrix(2, 3), nil, []string{"Model on GPU", "401.0 tok/s", "8K", "100.0", "201.0", "401.0"}},
		"one cell": {matrix(1, 1), nil, []string{"One request", "100.0 tok/s"}},
		"one row":  {matrix(1, 3), nil, []string{"Decode · total tok/s at context 0", "4 requests", "400.0"}},
		"no lengths": {matrix(1, 2), func(r *run.Run) {
			r.Measurements[0].Phase, r.Measurements[1].Phase = run.EndToEnd, run.EndToEnd
		}, []string{"End to end · total tok/s at unknown lengths"}},
		"too many": {matrix(12, 10), nil, []string{"7 of 12 rows · 9 of 10 columns", "0", "88K", "512"}},
		"statuses": {matrix(2, 2), func(r *run.Run) {
			r.Measurements[1].Status = run.Suspect
			r.Measurements[2] = run.Measurement{Key: r.Measurements[2].Key, Status: run.Error}
			r.Measurements[3] = run.Measurement{Key: r.Measurements[3].Key, Status: run.OverCapacity}
		}, []string{"200.0*", "* suspect: not measured as stated", "Error", "Over capacity"}},
		"caveats":  {matrix(2, 2), func(r *run.Run) { r.Warnings = []string{"One.", "Two."} }, []string{"Caveat 1 of 2: One."}},
		"cyrillic": {matrix(2, 2), func(r *run.Run) { r.Title = "Скорость 🚀 Việt" }, []string{"Скорость Viet", "Model · GPU"}},
		"chinese":  {matrix(2, 2), func(r *run.Run) { r.Title = "速度测试" }, []string{"Model on GPU"}},
	} {
		if c.change != nil {
			c.change(c.run)
		}
		got := texts(newLayout(c.run, options, true))
		for _, want := range c.want {
			if !slices.Contains(got, want) {
				t.Errorf("%s: no %q in %q", name, want, got)
			}
		}
	}
}

func anyRun(t *rapid.T) *run.Run {
	text := rapid.OneOf(rapid.String(), rapid.StringMatching(`[WWa-z速 <&"-]{0,300}`))
	r := &run.Run{
		ID: "id", Title: text.Draw(t, "title"), Model: run.Model{Name: text.Draw(t, "model")},
		Engine: run.Engine{Name: text.Draw(t, "engine")}, Tool: run.Tool{Name: text.Draw(t, "tool")},
		Warnings: rapid.SliceOfN(text, 0, 2).Draw(t, "warnings"),
	}
	phase, workload := rapid.SampledFrom(run.Phases).Draw(t, "phase"), text.Draw(t, "workload")
	cells := map[run.Key]run.Measurement{}
	rows, columns := rapid.IntRange(0, 12).Draw(t, "rows"), rapid.IntRange(0, 12).Draw(t, "columns")
	for range rapid.IntRange(0, 60).Draw(t, "cells") {
		m := run.Measurement{Test: run.Test{Workload: workload}, Status: rapid.SampledFrom(run.Statuses).Draw(t, "status")}
		m.Key = run.Key{Phase: phase, Context: 10_000 * rapid.IntRange(0, rows).Draw(t, "row"), Concurrency: 1 << rapid.IntRange(0, columns).Draw(t, "column")}
		if m.Status.HasNumbers() {
			m.TotalTPS = run.Of(rapid.Float64Range(0, 1e7).Draw(t, "speed"))
			m.PerRequestTPS = m.TotalTPS
		}
		cells[m.Key] = m
	}
	r.Measurements = slices.Collect(maps.Values(cells))
	run.Sort(r.Measurements)
	return r
}

func TestTextStaysOnTheCardAndApart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l := newLayout(anyRun(t), options, rapid.Bool().Draw(t, "built-in fonts"))
		var taken []picture.Area
		for _, line := range l.Lines {
			w, h := l.WidthOf(line.Spans), 0.75*line.Spans[0].Size
			a := picture.Rect(line.X-float64(line.Anchor)*w, line.Y-h, w, h)
			if inside := a.X >= margin-1 && a.X+a.W <= Width-margin+1 && a.Y > 0 && a.Y+a.H < Height; !inside {
				t.Fatalf("%v is outside the margins: %v", line, a)
			}
			for i, b := range taken {
				if a.X < b.X+b.W && b.X < a.X+a.W && a.Y < b.Y+b.H && b.Y < a.Y+a.H {
					t.Fatalf("%v overlaps %v", line, l.Lines[i])
				}
			}
			taken = append(taken, a)
		}
	})
}

func TestSVGKeepsTextAsText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var buf bytes.Buffer
		SVG(&buf, anyRun(t), options)
		if err := xml.Unmarshal(buf.Bytes(), new(struct{})); err != nil {
			t.Fatal(err)
		}
	})
	r := matrix(2, 2)
	r.Title = `速度 <script>alert("x")</script>`
	var buf bytes.Buffer
	SVG(&buf, r, options)
	var svg struct {
		Spans []string `xml:"text>tspan"`
	}
	if err := xml.Unmarshal(buf.Bytes(), &svg); err != nil || svg.Spans[0] != r.Title {
		t.Errorf("got %q, %v", svg.Spans, err)
	}
	r.Title = "اختبار RTX"
	if SVG(&buf, r, options); !strings.Contains(buf.String(), "\u2068"+r.Title+"\u2069") {
		t.Error("a right-to-left title is not isolated")
	}
}

func TestPNG(t *testing.T) {
	var buf bytes.Buffer
	if err := PNG(&buf, matrix(3, 3), Options{Accent: "#0d9488"}, 2); err != nil {
		t.Fatal(err)
	}
	drawn, err := png.Decode(&buf)
	if err != nil {
		t.Fatal(err)
	}
	if size := fmt.Sprint(drawn.Bounds().Size()); size != "(2400,1260)" {
		t.Errorf("size %s", size)
	}
	if got := color.RGBAModel.Convert(drawn.At(0, 0)); got != picture.RGB(0x0d9488) {
		t.Errorf("the top edge is %v, not the accent", got)
	}
	inked := 0
	for x := range 2 * Width {
		if color.RGBAModel.Convert(drawn.At(x, 2*66)) == picture.StrongInk {
			inked++
		}
	}
	if inked < 100 {
		t.Errorf("only %d pixels across the title are inked", inked)
	}
}

func BenchmarkPNG(b *testing.B) {
	r := matrix(5, 8)
	var buf bytes.Buffer
	for b.Loop() {
		buf.Reset()
		if err := PNG(&buf, r, options, 1); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(buf.Len()), "B/file")
}
