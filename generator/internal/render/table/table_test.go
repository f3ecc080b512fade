package table

import (
	"bytes"
	"strings"
	"testing"

	"benchsite/generator/internal/model/run"
)

func sample() *Table {
	return &Table{
		Caption: "Speeds",
		Groups:  []Cell{{}, {Text: "rocm", Span: 2}},
		Head:    Texts("Model", "6", "7"),
		Body: [][]Cell{
			{{Text: "=a|<b>"}, {Text: "1,200.5", Value: run.Of(1200.46), Tone: Best, Note: "±2"}, {Text: "—", Tone: Absent}},
		},
	}
}

func TestFormats(t *testing.T) {
	for name, tt := range map[string]struct {
		write func(*Table, *bytes.Buffer)
		want  string
	}{
		"text": {
			func(t *Table, buf *bytes.Buffer) { t.Text(buf, Terminal{}) },
			"  Model     rocm 6  rocm 7\n  =a|<b>  *1,200.5       —\n                ±2\n",
		},
		"narrow text": {
			func(t *Table, buf *bytes.Buffer) { t.Text(buf, Terminal{Width: 20}) },
			"  Model     rocm 6\n  =a|<b>  *1,200.5\n                ±2\n\n  Model   rocm 7\n  =a|<b>       —\n",
		},
		"markdown": {
			(*Table).Markdown,
			"| Model | rocm 6 | rocm 7 |\n|:--|--:|--:|\n| =a\\|&lt;b&gt; | **1,200.5** (±2) | — |\n\n",
		},
		"csv": {
			func(t *Table, buf *bytes.Buffer) { _ = t.CSV(buf) },
			"Model,rocm 6,rocm 7\n'=a|<b>,1200.46,\n",
		},
	} {
		var buf bytes.Buffer
		if tt.write(sample(), &buf); buf.String() != tt.want {
			t.Errorf("%s:\n%s\nwant\n%s", name, &buf, tt.want)
		}
	}
	for _, want := range []string{"<th scope=colgroup colspan=2>rocm", "<th scope=row>=a|&lt;b&gt;", `<td class="best">1,200.5`} {
		if html := string(sample().HTML()); !strings.Contains(html, want) {
			t.Errorf("%s lacks %s", html, want)
		}
	}
}
