package scan

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
)

var lengthCell = regexp.MustCompile(`^\d+$`)

// isStray tells a note, or a line of a log with bars in it, from a row of a
// Markdown table, even a damaged or an unfinished one.
func isStray(r reader.Row, edited, ended bool) bool {
	if !ended && len(r.Values) < len(r.Names) || hasTest(r) {
		return false
	}
	return !edited || !slices.ContainsFunc(r.Values, pasted.FigureCell.MatchString)
}

func hasTest(r reader.Row) bool {
	if i := r.Index("pp"); i >= 0 {
		return i+1 < len(r.Values) && lengthCell.MatchString(r.Values[i]) && lengthCell.MatchString(r.Values[i+1])
	}
	return slices.ContainsFunc(r.Values, pasted.TestCell.MatchString)
}

// noteUnread names a table of speeds that no reader knows, and rows that have
// lost their header. It reports whether the line is part of such a table.
func (sc *tableScanner) noteUnread(line []byte, offset int) bool {
	switch {
	case offset == sc.unreadEnd && offset > 0: // The table goes on.
	case sc.unreadTables > reader.MaxProblems:
		return false
	case sc.src.HeadsTable(offset):
		if slices.ContainsFunc(strings.Split(string(line), "|"), pasted.SpeedName.MatchString) {
			sc.unreadTables++
			sc.src.WarnUnknown(offset, "a table of speeds in no known format", reader.CureRule)
		}
	case bytes.Count(line, []byte("|")) > 1 && bytes.HasPrefix(bytes.TrimLeft(line, " >"), []byte("|")) && isToolRow(sc.src.SplitRow(line, offset, '|').Values):
		sc.unreadTables++
		sc.src.WarnUnknown(offset, "rows of a benchmark's table without their header", reader.CureHeader)
	default:
		return false
	}
	sc.unreadEnd = offset + len(line)
	return true
}

// isToolRow reports whether cells are a test and its speed, or as many numbers as a sweep has.
func isToolRow(cells []string) bool {
	const sweepColumns = 7
	figures := lists.Count(cells, pasted.FigureCell.MatchString)
	return figures > 0 && slices.ContainsFunc(cells, pasted.TestCell.MatchString) || figures >= sweepColumns && figures == len(cells)-2
}

// withOuterBars gives a row the outer bars that its header has, which Markdown
// leaves optional. A row that would still not fit stays as it is.
func withOuterBars(r reader.Row) reader.Row {
	fitted := r
	switch {
	case r.Names[0] == "" && r.Values[0] != "":
		fitted.Values, fitted.Offsets = slices.Concat([]string{""}, r.Values), slices.Concat(r.Offsets[:1], r.Offsets)
	case r.Names[0] != "" && r.Values[0] == "":
		fitted.Values, fitted.Offsets = r.Values[1:], r.Offsets[1:]
	default: // Without only its last bar, a row may have been cut short.
		return r
	}
	switch last := len(fitted.Values) - 1; {
	case r.Names[len(r.Names)-1] == "" && fitted.Values[last] != "":
		fitted.Values, fitted.Offsets = append(fitted.Values, ""), append(fitted.Offsets, fitted.Offsets[last])
	case r.Names[len(r.Names)-1] != "" && fitted.Values[last] == "":
		fitted.Values, fitted.Offsets = fitted.Values[:last], fitted.Offsets[:last]
	}
	if len(fitted.Values) != len(r.Names) || !hasTest(fitted) || r.Has("test") && !pasted.TestCell.MatchString(fitted.Text("test")) {
		return r
	}
	return fitted
}
