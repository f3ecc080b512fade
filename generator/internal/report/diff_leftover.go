package report

import (
	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/words"
)

func joinWords(parts ...string) string { return words.Join(" ", parts...) }

var verdictStyles = map[compare.Verdict]style{
	compare.Faster: blue, compare.Gained: blue, compare.Slower: red, compare.Lost: alarm, compare.Incomparable: faint,
}
