package readme

import (
	"strings"
	"testing"
)

func TestRewriteChangesOnlyTheBlocks(t *testing.T) {
	const start, end = "<!-- benchsite table rows=model -->", "<!-- /benchsite -->"
	for name, tt := range map[string]struct{ before, after string }{
		"empty":       {"a \n" + start + "\n" + end + "\nz", "a \n" + start + "\n\nx\ny\n\n" + end + "\nz"},
		"stale":       {start + "\nold\n" + end, start + "\n\nx\ny\n\n" + end},
		"on one line": {start + end, start + "\n\nx\ny\n\n" + end},
		"Windows":     {"\ufeff" + start + "\r\n" + end + "\r\n\xff\n", "\ufeff" + start + "\r\n\r\nx\r\ny\r\n\r\n" + end + "\r\n\xff\n"},
		"in a list":   {"- a\n  " + start + "\n  " + end, "- a\n  " + start + "\n\n  x\n  y\n\n  " + end},
		"a value":     {"It is <!--benchsite value run=a-->1<!--/benchsite-->.", "It is <!--benchsite value run=a-->x\ny<!--/benchsite-->."},
		"other tools": {"<!-- benchmark table --><!-- /benchmark -->", "<!-- benchmark table --><!-- /benchmark -->"},
		"examples":    {"```\n" + start + "\n```\n`" + end + "`\n\n    " + start, "```\n" + start + "\n```\n`" + end + "`\n\n    " + start},
	} {
		source := []byte(tt.before)
		for range 2 {
			blocks, err := Blocks(source)
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			if source = Rewrite(source, blocks, []string{"x\ny"}); string(source) != tt.after {
				t.Errorf("%s: got %q, want %q", name, source, tt.after)
			}
		}
	}
}

func TestBlocksHaveTheirWords(t *testing.T) {
	blocks, err := Blocks([]byte("\n<!-- benchsite plot x=load\n  gpu=\"RTX 3090\" -->\n<!-- /benchsite -->\n<!-- benchsite table -->\n<!-- /benchsite -->"))
	if err != nil || len(blocks) != 2 || blocks[0].Kind != "plot" || blocks[0].Words != "x=load\n  gpu=\"RTX 3090\"" || blocks[0].Line != 2 || blocks[1].Kind != "table" || blocks[1].Words != "" {
		t.Errorf("%+v, %v", blocks, err)
	}
}

func TestUnpairedMarksAreFaults(t *testing.T) {
	for source, want := range map[string]string{
		"\n<!-- benchsite table -->\ntext": ":2:1: this block is never closed",
		"<!-- /benchsite -->":              ":1:1: this mark closes no block",
		"<!-- benchsite table -->\nmine\n<!-- benchsite table --><!-- /benchsite -->":          ":1:1: this block is not closed before the next",
		"text <!-- benchsite table --><!-- /benchsite -->":                                     ":1:6: this block begins in the middle",
		"<!-- benchsite table -->\n<!-- /benchsite -->\n<!-- /benchsite -->":                   ":3:1: this mark closes no block",
		"<!-- benchsite table -->\nmine\n<!-- Benchsite table -->\n<!-- /benchsite -->":        ":3:1: this mark is misspelt",
		"<!-- benchsite table -->\n<!-- /bnechsite -->":                                        ":2:1: this mark is misspelt",
		"<!-- BENCHSITE table -->\n<!-- /BENCHSITE -->":                                        ":1:1: this mark is misspelt",
		"<!-- benchsite: plot -->\n<!-- / benchsite -->":                                       ":1:1: this mark is misspelt",
		"<!-- benchsite table ->\nmine <!-- a note -->\n<!-- /benchsite -->":                   ":1:1: this mark is misspelt",
		"<!-- benchsite table -->\n<!-- end -->\nmine\n<!-- bs table -->\n<!-- /benchsite -->": ":2:1: this text is inside the block of line 1",
		"<!-- benchsite table -->\n\n    <!-- /benchsite -->\n\nmine\n<!-- /benchsite -->":     ":3:5: this text is inside",
		"<!-- benchsite table -->\n\n## Mine\n\n<!-- /benchsite -->":                           ":3:1: this text is inside",
		"<!-- benchsite value -->1\r\n\r\nmine<!-- /benchsite -->":                             ":3:1: this text is inside",
	} {
		if _, err := Blocks([]byte(source)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", source, err)
		}
	}
}
