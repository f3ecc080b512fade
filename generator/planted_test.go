package generator_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	markdownHTML "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"

	"benchsite/generator"
	"benchsite/generator/internal/input/formats"
)

// What is planted. The marker is harmless, and shows that the rest got as far as a page.
const (
	plantedSecret = "hf_Zq7Lm2Xw9Rt4Vb8Nc3Kd6Hj1Fs5Gp0YaQe"
	plantedMarker = "planted7"
	plantedScript = ` <script>alert(7)</script> '><img src=x onerror=alert(7)> `
	// A reader cuts a model's name at its last slash, which this survives.
	plantedTag = ` <img src=x onerror=alert(7)> `
)

// textField matches up to the end of a text: a JSON string that is not a name,
// a quoted or first value of CSV, a cell of Markdown, a heading, a device or
// the model in a log.
var textField = regexp.MustCompile(`(?m)("(?:[^"\\\n]|\\.)*)"(:?)|^(\w+),|(\|[^|\n]*[a-zA-Z][^|\n]*)|^(#+ .*)|(Device \d+: [^,]+|Tiny-8B|tiny:8b)`)

// fieldEnds returns where the texts of a file end, last first.
func fieldEnds(text string) []int {
	var ends []int
	for _, m := range textField.FindAllStringSubmatchIndex(text, -1) {
		if isName := m[5] > m[4]; !isName {
			ends = append(ends, max(m[3], m[7], m[9], m[11], m[13]))
		}
	}
	slices.Reverse(ends)
	return ends
}

// readSize returns how many cells a file gives, and how much it gives in all.
func readSize(text string) (cells, size int) {
	file, _ := formats.Read([]byte(text))
	for _, record := range file.Records {
		cells += len(record.Run.Measurements)
	}
	data, _ := json.Marshal(file.Records)
	return cells, len(data)
}

// plant puts a payload in every text field. The first file has it in all the
// fields that hide no other; each of the rest has it in one that does.
func plant(clean, payload string) []string {
	files := []string{clean}
	cells, size := readSize(clean)
	for _, end := range fieldEnds(clean) {
		text := files[0][:end] + payload + files[0][end:]
		if gotCells, gotSize := readSize(text); gotCells == cells && gotSize >= size {
			files[0], size = text, gotSize
		} else {
			files = append(files, clean[:end]+payload+clean[end:])
		}
	}
	return files
}

// plantedSite returns a site with a run for each planted copy of a fixture.
func plantedSite(t *testing.T, fixture string) string {
	t.Helper()
	site := t.TempDir()
	payloads := []string{plantedScript + plantedSecret + " " + plantedMarker, plantedTag + plantedSecret + " " + plantedMarker}
	if !strings.Contains(fixture, ".json") { // Of some logs only a single word is read.
		payloads = append(payloads, "-"+plantedSecret+"-"+plantedMarker)
	}
	for i, payload := range payloads {
		for j, text := range plant(contentOf(t, fixture), payload) {
			folder := filepath.Join(site, "results", fmt.Sprintf("run-%d-%d", i, j))
			if err := os.MkdirAll(folder, 0o700); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(filepath.Join(folder, "result"), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
	return site
}

func TestNothingPlantedIsLive(t *testing.T) {
	t.Parallel()
	for _, fixture := range formatFixtures(t) {
		t.Run(filepath.Base(fixture), func(t *testing.T) {
			site := plantedSite(t, fixture)
			files, _ := buildTree(t, generator.BuildOptions{Site: site, Output: t.TempDir(), BaseURL: "https://example.com/"})
			exportPlanted(t, site, files)

			reached := false
			for name, content := range files {
				reached = reached || strings.HasSuffix(name, ".html") && strings.Contains(content, plantedMarker)
				if what := liveIn(t, name, content); what != "" {
					t.Errorf("%s has %s", name, what)
				}
			}
			if !reached && !strings.Contains(fixture, "batched-bench.jsonl") { // which has no text
				t.Error("nothing planted reached a page")
			}
		})
	}
}

// exportPlanted adds to files every export of the runs that have the most planted in them.
func exportPlanted(t *testing.T, site string, files map[string]string) {
	t.Helper()
	for _, folder := range []string{"run-0-0", "run-1-0"} {
		var doc struct{ Runs []json.RawMessage }
		if err := json.Unmarshal([]byte(exportAs(t, filepath.Join(site, "results", folder), "json")), &doc); err != nil {
			t.Fatal(err)
		}
		single := filepath.Join(t.TempDir(), "run.json")
		if err := os.WriteFile(single, doc.Runs[0], 0o600); err != nil {
			t.Fatal(err)
		}
		for _, format := range []string{"json", "csv", "md", "html", "svg"} {
			files["export/"+folder+"."+format] = exportAs(t, single, format)
		}
	}
}

// liveIn names what was planted and is live in a published file, or returns "".
func liveIn(t *testing.T, name, content string) string {
	t.Helper()
	if secret := strings.ToLower(plantedSecret[3:20]); strings.Contains(strings.ToLower(name+content), secret) {
		return "the secret"
	}
	switch filepath.Ext(name) {
	case ".md": // as a forum that allows HTML would show it
		var page bytes.Buffer
		markdown := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(markdownHTML.WithUnsafe()))
		if err := markdown.Convert([]byte(content), &page); err != nil {
			t.Fatal(err)
		}
		return liveMarkup(t, page.String())
	case ".html", ".svg", ".xml":
		return liveMarkup(t, content)
	}
	return ""
}

func liveMarkup(t *testing.T, content string) string {
	t.Helper()
	page, err := html.Parse(strings.NewReader(content))
	if err != nil {
		t.Fatal(err)
	}
	for node := range page.Descendants() {
		if slices.ContainsFunc(node.Attr, func(a html.Attribute) bool { return a.Key == "onerror" }) {
			return "a live handler"
		}
		isData := slices.ContainsFunc(node.Attr, func(a html.Attribute) bool { return a.Key == "type" && strings.HasSuffix(a.Val, "json") })
		if node.Data == "script" && node.FirstChild != nil && !isData && strings.Contains(node.FirstChild.Data, "alert(7)") {
			return "a live script"
		}
	}
	return ""
}

func TestLiveInSeesWhatIsPlanted(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"a.html", "a.svg", "a.md"} {
		for _, content := range []string{plantedSecret, plantedScript, plantedTag} {
			if liveIn(t, name, content) == "" {
				t.Errorf("%q goes unseen in %s", content, name)
			}
		}
	}
}
