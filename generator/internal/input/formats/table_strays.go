package formats

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
)

var (
	// testCell matches the name of a test of llama-bench or llama-benchy.
	testCell   = regexp.MustCompile(`(^|\s)((pp|tg) ?\d+|ctx_(pp|tg))(\+tg ?\d+)?( *@ *\w+)?( \(c\d+\))?$`)
	figureCell = regexp.MustCompile(`^\d[\d.,]*( ?\D{1,4} ?\d[\d.,]*)?$`)
	lengthCell = regexp.MustCompile(`^\d+$`)
)

// isStray tells a note, or a line of a log with bars in it, from a row of a
// Markdown table, even a damaged or an unfinished one.
func isStray(r row, edited, ended bool) bool {
	if !ended && len(r.values) < len(r.names) || hasTest(r) {
		return false
	}
	return !edited || !slices.ContainsFunc(r.values, figureCell.MatchString)
}

func hasTest(r row) bool {
	if i := r.index("pp"); i >= 0 {
		return i+1 < len(r.values) && lengthCell.MatchString(r.values[i]) && lengthCell.MatchString(r.values[i+1])
	}
	return slices.ContainsFunc(r.values, testCell.MatchString)
}

// noteUnread names a table of speeds that no reader knows, and rows that have
// lost their header. It reports whether the line is part of such a table.
func (sc *tableScanner) noteUnread(line []byte, offset int) bool {
	switch {
	case offset == sc.unreadEnd && offset > 0: // The table goes on.
	case sc.unreadTables > maxProblems:
		return false
	case sc.src.headsTable(offset):
		if slices.ContainsFunc(strings.Split(string(line), "|"), speedName.MatchString) {
			sc.unreadTables++
			sc.src.unknown(offset, "a table of speeds in no known format", cureRule)
		}
	case bytes.Count(line, []byte("|")) > 1 && bytes.HasPrefix(bytes.TrimLeft(line, " >"), []byte("|")) && isToolRow(sc.src.splitRow(line, offset, '|').values):
		sc.unreadTables++
		sc.src.unknown(offset, "rows of a benchmark's table without their header", cureHeader)
	default:
		return false
	}
	sc.unreadEnd = offset + len(line)
	return true
}

// isToolRow reports whether cells are a test and its speed, or as many numbers as a sweep has.
func isToolRow(cells []string) bool {
	const sweepColumns = 7
	figures := 0
	for _, cell := range cells {
		if figureCell.MatchString(cell) {
			figures++
		}
	}
	return figures > 0 && slices.ContainsFunc(cells, testCell.MatchString) || figures >= sweepColumns && figures == len(cells)-2
}

// strayRow notes a row with figures that lacks a name. It may be a total, unless it has the marks of a result.
func (s *source) strayRow(r row, lacks string, isResult bool) {
	if isResult {
		s.lose(r.offsets[0], "this row names no "+lacks, "complete or remove it")
	} else {
		s.warn(r.offsets[0], "this row names no "+lacks+", so it is left out", "remove totals and notes from the table")
	}
}
