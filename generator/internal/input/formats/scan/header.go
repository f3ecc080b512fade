package scan

import (
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/formats/reader"
)

// header returns the table that a line is the header of, or nil.
func (sc *tableScanner) header(line []byte, offset int) *foundTable {
	if !sc.readers.MentionsHeader(line) || sc.strays > reader.MaxStrays {
		return nil
	}
	lower := strings.ToLower(string(line))
	for _, tool := range sc.readers {
		for _, columns := range slices.Concat(tool.Headers, tool.EditedHeaders) {
			if slices.ContainsFunc(columns, func(name string) bool { return !strings.Contains(lower, name) }) {
				continue
			}
			for _, delimiter := range []byte("|,;\t") {
				r := sc.src.SplitRow(line, offset, delimiter)
				if rule := slices.IndexFunc(r.Values, func(name string) bool { return strings.HasPrefix(name, "---") }); rule > 0 {
					r.Values = r.Values[:rule] // pasted on the header's line
				}
				recased := slices.Contains(r.Values, "Test") || slices.Contains(r.Values, "TEST") // as only a person writes it
				if r.Values = lists.Mapped(r.Values, strings.ToLower); columns.Within(r.Values) {
					own := slices.ContainsFunc(tool.Headers, func(h reader.Header) bool { return h.Within(r.Values) })
					return &foundTable{reader: tool, header: r, edited: delimiter == '|' && (!own || recased)}
				}
			}
			sc.countStray(offset)
		}
	}
	return nil
}
