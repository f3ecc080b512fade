package runpage

import (
	"bytes"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldmarkhtml "github.com/yuin/goldmark/renderer/html"
	"pgregory.net/rapid"

	"benchsite/generator/internal/model/run"
)

// postOf returns the Markdown of a run that has text in every field of a user's.
func postOf(text string) string {
	cell := func(concurrency int, status run.Status, speed float64) run.Measurement {
		return run.Measurement{
			Key: run.Key{Phase: run.Decode, Concurrency: concurrency}, Test: run.Test{Workload: text}, Status: status, Reason: text,
			Figures: run.Figures{TotalTPS: run.Of(speed)},
		}
	}
	r := &run.Run{
		Title: text, Notes: text, Warnings: []string{text}, Extra: []run.Fact{{Name: text, Value: text}},
		Hardware: run.Hardware{GPU: text}, Engine: run.Engine{Name: text}, Launch: run.Launch{Command: "serve\n" + text},
		Method:       run.Method{Footnotes: []run.Footnote{{Text: text}, {Phase: run.Decode, Text: text}}},
		Measurements: []run.Measurement{cell(1, run.Valid, 50), cell(2, run.Suspect, 90)},
	}
	// Beside a second workload, the headline names the first.
	r.Measurements = append(r.Measurements, run.Measurement{Key: run.Key{Phase: run.Decode, Concurrency: 3}, Test: run.Test{Workload: "other"}, Status: run.NotRun})
	var buf bytes.Buffer
	Markdown(&buf, NewReport(r, Options{ComfortableTPS: 30}), r.Notes, "")
	return buf.String()
}

func TestMarkdownMarksASuspectCell(t *testing.T) {
	const want = "| Context | 1 | 2 |\n|:--|--:|--:|\n| 0 | 50.0 | 90.0 (Suspect\u2009¹) |\n\n1. queued\n"
	if got := postOf("queued"); !strings.Contains(got, want) {
		t.Errorf("no\n%s\nin\n%s", want, got)
	}
}

func TestMarkdownKeepsACommandsIndent(t *testing.T) {
	if got := postOf("  --flag"); !strings.Contains(got, "\n    serve\n      --flag\n") {
		t.Errorf("the indent is lost in\n%s", got)
	}
}

func TestMarkdownKeepsTextAsText(t *testing.T) {
	github := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(goldmarkhtml.WithUnsafe()))
	tag := regexp.MustCompile(`<[^>]*>`)
	pieces := rapid.SampledFrom([]string{
		"<script>", "[a](b)", "![a](b)", "```", "`", "|", "# ", "- ", "+ ", "1. ", "2) ", "---", "===", "> ", "*", "_", "~~",
		"https://example.com", "www.example.com", "a@example.com", "&amp;", `\`, "    ", "word", "\t",
	})
	rapid.Check(t, func(t *rapid.T) {
		render := func(text string) string {
			var buf bytes.Buffer
			if err := github.Convert([]byte(postOf(text)), &buf); err != nil {
				t.Fatal(err)
			}
			return buf.String()
		}
		text := strings.Join(rapid.SliceOfN(pieces, 1, 5).Draw(t, "pieces"), "")
		if strings.TrimSpace(text) == "" {
			t.Skip()
		}
		page := render(text)
		if !slices.Equal(tag.FindAllString(page, -1), tag.FindAllString(render("plain"), -1)) {
			t.Fatalf("%q became markup:\n%s", text, page)
		}
		shown := strings.ReplaceAll(html.UnescapeString(page), "\u2060", "")
		if want := "<h2>" + strings.TrimSpace(strings.ReplaceAll(text, "\t", " ")) + "</h2>"; !strings.Contains(shown, want) {
			t.Fatalf("no %q in\n%s", want, shown)
		}
	})
}
