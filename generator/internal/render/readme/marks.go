package readme

import (
	"bytes"
	"regexp"
	"strings"
)

const name = "benchsite"

var (
	mark = regexp.MustCompile(`(?s)<!--\s*(/?)benchsite(?:\s+(\S*?)(?:\s+(.*?))?)??\s*-->`)
	// markLike matches the start of what may be meant as a mark, and has the name that it gives.
	markLike = regexp.MustCompile(`(?i)<[!\-–—]+\s*(?:(?:[/\\]|end\b)\s*([a-z][\w-]*\w)|([a-z][\w-]*)[\s:]+(?:table|plot|value)\b)`)
	// foreign matches what no answer has: an end of a comment, a heading or a fence.
	foreign = regexp.MustCompile("(?m)<!|-->|^[ \t>]*(?:#{1,6}[ \t]|```|~~~)")
	// secondParagraph matches up to the first character of one.
	secondParagraph = regexp.MustCompile(`[^\s>][ \t\r]*\n[ \t\r>]*\n[\s>]*[^\s>]`)
)

// misspeltMark returns the offset of the first near miss of a mark outside code, or -1.
func misspeltMark(source []byte, code []bool) int {
	for _, at := range markLike.FindAllSubmatchIndex(source, -1) {
		given := source[max(at[2], at[4]):max(at[3], at[5])]
		if code[at[0]] || !resemblesName(strings.ToLower(string(given))) {
			continue
		}
		// A mark that does not end runs on into the next comment.
		if exact := mark.FindIndex(source[at[0]:]); exact == nil || exact[0] > 0 || bytes.Contains(source[at[0]+1:at[0]+exact[1]], []byte("<!--")) {
			return at[0]
		}
	}
	return -1
}

// resemblesName reports whether a word differs from the name in at most two adjacent letters.
func resemblesName(word string) bool {
	a, b := word, name
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return max(len(a), len(b)) <= 2
}

// prose returns the offset of the first text in the block that cannot be an old
// answer, or -1. It shows that the marks are those of two blocks.
func (b Block) prose(source []byte) int {
	content := source[b.start:b.end]
	if at := foreign.FindIndex(content); at != nil {
		return b.start + at[0]
	}
	if at := secondParagraph.FindIndex(content); at != nil && (b.Kind == Inline || b.Kind == "plot") {
		return b.start + at[1] - 1
	}
	return -1
}
