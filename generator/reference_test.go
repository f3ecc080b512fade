package generator_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"benchsite/internal/filetree"
)

// TestReferenceReport holds the example run's page to the report that it was
// transcribed from. Each line of the golden file must be on the page, in order.
func TestReferenceReport(t *testing.T) {
	t.Parallel()
	golden, err := os.ReadFile(filepath.Join("testdata", "reference-report.txt"))
	if err != nil {
		t.Fatal(err)
	}
	root, err := html.Parse(strings.NewReader(filetree.Read(t, buildExample(t, nil))[referencePage]))
	if err != nil {
		t.Fatal(err)
	}
	rest := squeeze(textOf(root))
	for line := range strings.Lines(string(golden)) {
		var found bool
		if _, rest, found = strings.Cut(rest, squeeze(line)); !found {
			t.Fatalf("missing or out of order: %s", line)
		}
	}

	rows := map[string]int{}
	for node := range root.Descendants() {
		if node.Data == "tr" && strings.HasPrefix(textOf(node.Parent.Parent), "All measurements") && node.Parent.Data == "tbody" {
			rows[textOf(node.FirstChild)+", "+textOf(node.FirstChild.NextSibling.NextSibling.NextSibling)]++
		}
	}
	if len(rows) != 3 || rows["Prefill, Valid"] != 5 || rows["Sustained decode, Valid"] != 22 || rows["Sustained decode, Over capacity"] != 18 {
		t.Errorf("the table of all measurements has %v", rows)
	}
}

func textOf(node *html.Node) string {
	var b strings.Builder
	for n := range node.Descendants() {
		if n.Type == html.TextNode {
			b.WriteString(n.Data)
		}
	}
	return b.String()
}

// squeeze drops the spaces and bars that separate cells in the golden file.
func squeeze(text string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(text, "|", "")), "")
}
