package pasted

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"strings"
)

// IsEllipsis reports whether a row only stands for rows that were left out.
func IsEllipsis(line []byte) bool {
	first := bytes.TrimLeft(line, "| ")
	return (bytes.HasPrefix(first, []byte("...")) || bytes.HasPrefix(first, []byte("…"))) && !bytes.Contains(line, []byte("±"))
}

// IsRule reports whether a line is the dashes under a Markdown header, after
// whatever prefix a log has given it.
func IsRule(line []byte) bool {
	rest := bytes.TrimRight(line, "|-: \t\r\n\\")
	rule := line[len(rest):]
	return bytes.Contains(rule, []byte("-")) && (len(rest) == 0 || bytes.Count(rule, []byte("|")) > 3 && bytes.Contains(rule, []byte("--")))
}

// SplitCSV returns the complete values of a line and their offsets.
func SplitCSV(line []byte, offset int, delimiter byte) (values []string, offsets []int) {
	reader := csv.NewReader(bytes.NewReader(line))
	reader.Comma = rune(delimiter)
	values, _ = reader.Read() // after an error, it returns the values up to there
	for i, value := range values {
		_, column := reader.FieldPos(i)
		values[i], offsets = strings.TrimSpace(value), append(offsets, offset+column-1)
	}
	return values, offsets
}

// TestCell matches the name of a test of llama-bench or llama-benchy.
var TestCell = regexp.MustCompile(`(^|\s)((pp|tg) ?\d+|ctx_(pp|tg))(\+tg ?\d+)?( *@ *\w+)?( \(c\d+\))?$`)

// FigureCell matches a number, with or without its deviation.
var FigureCell = regexp.MustCompile(`^\d[\d.,]*( ?\D{1,4} ?\d[\d.,]*)?$`)

// SpeedName matches the name of a column or a field that may hold a speed.
var SpeedName = regexp.MustCompile(`(?i)\b(t|tk|toks?|tokens?) ?/ ?s(ec|econd)?\b|(\b|_)(tps|throughput|tok(en)?s?[ _-]per[ _-]s(ec|econd)?|tok_?s(ec)?|eval[ _]rate|predicted_per_second)(\b|_)|^\W*(pp|tg) ?\d+\b`)

// BuildLine matches the commit and the number of a build of llama.cpp.
var BuildLine = regexp.MustCompile(`\bbuild(?:: (?:([0-9a-f]{7,40}|unknown) \((\d+)\))|(?::| =)? (\d+) \(([0-9a-f]{7,40})\)|_info: b(\d+)-([0-9a-f]{7,40}))`)
