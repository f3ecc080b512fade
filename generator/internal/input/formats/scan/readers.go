package scan

import (
	"bytes"
	"slices"
	"strings"

	"benchsite/generator/internal/input/formats/reader"
)

// Readers are those to which the scanners hand what they find. The first that knows it reads it.
type Readers []*reader.Reader

// HasMarker reports whether text has a name that only results have.
func (readers Readers) HasMarker(text []byte) bool {
	return slices.ContainsFunc(readers, func(r *reader.Reader) bool {
		return slices.ContainsFunc(r.Markers, func(name string) bool {
			return bytes.Contains(text, []byte(`"`+name+`"`))
		})
	})
}

// MentionsHeader reports whether text is worth searching for tables.
func (readers Readers) MentionsHeader(text []byte) bool {
	return slices.ContainsFunc(readers, func(r *reader.Reader) bool {
		mentioned := func(h reader.Header) bool { return containsFold(text, h[0]) }
		return slices.ContainsFunc(r.Headers, mentioned) || slices.ContainsFunc(r.EditedHeaders, mentioned)
	})
}

// containsFold looks for a name in any letter case, without a copy of the text.
func containsFold(text []byte, name string) bool {
	mark := strings.IndexAny(name, "/_")
	for at := mark; at < len(text); at++ {
		i := bytes.IndexByte(text[at:], name[mark])
		if i < 0 {
			break
		}
		at += i
		if rest := text[at-mark:]; len(rest) >= len(name) && bytes.EqualFold(rest[:len(name)], []byte(name)) {
			return true
		}
	}
	return false
}
