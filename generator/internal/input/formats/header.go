package formats

import (
	"bytes"
	"slices"
	"strings"
)

// A header is the columns that tell a kind of table from others, in lower case.
// The first is searched for in whole files, by the "/" or "_" that it must have.
type header []string

// mentionsHeader reports whether text is worth searching for tables.
func mentionsHeader(text []byte) bool {
	return slices.ContainsFunc(readers, func(r *reader) bool {
		mentioned := func(h header) bool { return containsFold(text, h[0]) }
		return slices.ContainsFunc(r.headers, mentioned) || slices.ContainsFunc(r.editedHeaders, mentioned)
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

// header returns the table that a line is the header of, or nil.
func (sc *tableScanner) header(line []byte, offset int) *foundTable {
	if !mentionsHeader(line) || sc.strays > maxStrays {
		return nil
	}
	lower := strings.ToLower(string(line))
	for _, reader := range readers {
		for _, columns := range slices.Concat(reader.headers, reader.editedHeaders) {
			if slices.ContainsFunc(columns, func(name string) bool { return !strings.Contains(lower, name) }) {
				continue
			}
			for _, delimiter := range []byte("|,;\t") {
				r := sc.src.splitRow(line, offset, delimiter)
				if rule := slices.IndexFunc(r.values, func(name string) bool { return strings.HasPrefix(name, "---") }); rule > 0 {
					r.values = r.values[:rule] // pasted on the header's line
				}
				written := slices.Clone(r.values)
				for i := range r.values {
					r.values[i] = strings.ToLower(r.values[i])
				}
				if columns.within(r.values) {
					own := slices.ContainsFunc(reader.headers, func(h header) bool { return h.within(r.values) })
					return &foundTable{reader: reader, header: r, edited: delimiter == '|' && (!own || recased(written))}
				}
			}
			sc.countStray(offset)
		}
	}
	return nil
}

func (h header) within(names []string) bool {
	return !slices.ContainsFunc(h, func(name string) bool { return !slices.Contains(names, name) })
}

// recased reports whether a person has given a header capitals.
func recased(names []string) bool {
	return slices.Contains(names, "Test") || slices.Contains(names, "TEST")
}
