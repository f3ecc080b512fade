package diffview

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"github.com/mattn/go-runewidth"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"pgregory.net/rapid"

	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/render/table"
)

// wideDiff returns a diff of eight loads in which every text of B is planted.
func wideDiff(planted string) *diff.Difference {
	side := func(text string, tps float64, last run.Status) *run.Run {
		r := &run.Run{ID: text + "-", Model: run.Model{Name: text}, Tool: run.Tool{Name: text}}
		r.Launch.Settings = []run.Setting{{Name: text, Value: text}}
		for i := range 8 {
			key := run.Key{Phase: run.Decode, Concurrency: 1 << i}
			r.Measurements = append(r.Measurements, run.Measurement{Key: key, Status: run.Valid, Figures: run.Figures{TotalTPS: run.Of(tps)}})
		}
		r.Measurements[7].Status, r.Measurements[7].Reason = last, text
		return r
	}
	return diff.Rules{Threshold: 5}.Between(setup.Of(side("a", 1000, run.Valid)), setup.Of(side(planted, 500, run.Error)))
}

func TestColourAddsNothingButColour(t *testing.T) {
	var plain, coloured bytes.Buffer
	d := wideDiff("b\x1b[2J\r")
	writeText(&plain, d, table.Terminal{})
	writeText(&coloured, d, table.Terminal{Colour: true})
	stripped := regexp.MustCompile("\x1b\\[[0-9;]+m").ReplaceAllString(coloured.String(), "")
	if stripped != plain.String() || stripped == coloured.String() || strings.ContainsAny(stripped, "\x1b\r") {
		t.Errorf("plain:\n%q\ncoloured:\n%q", &plain, &coloured)
	}
}

func TestTheMatrixFoldsToTheTerminal(t *testing.T) {
	var buf bytes.Buffer
	writeText(&buf, wideDiff("b"), table.Terminal{Width: 60})
	for line := range strings.Lines(buf.String()) {
		if runewidth.StringWidth(line) > 60 {
			t.Errorf("too long: %q", line)
		}
	}
	if n := strings.Count(buf.String(), "1,000.0 →"); n != 8 {
		t.Errorf("%d of 8 cells are shown:\n%s", n, &buf)
	}
}

func TestUsersTextAddsNoMarkup(t *testing.T) {
	markdown := goldmark.New(goldmark.WithExtensions(extension.GFM))
	tags := func(text string) string {
		var source, html bytes.Buffer
		writeMarkdown(&source, wideDiff("x"+text))
		if err := markdown.Convert(source.Bytes(), &html); err != nil {
			t.Fatal(err)
		}
		found := strings.Join(regexp.MustCompile(`<[^>]*>`).FindAllString(html.String(), -1), "")
		return strings.NewReplacer("<code>", "", "</code>", "").Replace(found)
	}
	want := tags("")
	pieces := rapid.SampledFrom([]string{
		"*", "_", "`", "|", `\`, "\n", " ", "~~", "x", "[a](b)", "![a](b)", "<img>", "# ", "https://example.com", "www.example.com", "a@example.com",
	})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), "")
		if got := tags(text); got != want {
			t.Fatalf("%q gives\n%s\nwant\n%s", text, got, want)
		}
	})
}

func TestACurrencyAddsNoMarkup(t *testing.T) {
	d := wideDiff("b")
	d.A.Hardware.PricePerHour, d.B.Hardware.PricePerHour = run.Of(1), run.Of(2)
	var buf bytes.Buffer
	writeMarkdown(&buf, diff.Rules{Threshold: 5, Currency: "$", Metrics: []metric.Metric{metric.Price}}.Diff(d.A, d.B))
	if !strings.Contains(buf.String(), `Price in \$, lower is better`) {
		t.Error(&buf)
	}
}
