package describe

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
)

// A layout is the paths of one depth, cut into columns.
type layout struct {
	files     []*file
	columns   []*column
	folders   int    // how many of the columns are folders
	separator string // of the fields of a name
}

// A column is one part of every path.
type column struct {
	values []string // one for each file
	// optional is set for a word that only some names have.
	optional bool
	role     role
	name     string // of its capture or setting
	// setting is the launch setting that the files record with the column's values.
	setting string
	// prefix and suffix are the same in all values, and are not captured.
	prefix, suffix string
}

var numbers = regexp.MustCompile(`\d+(\.\d+)?`)

// shape is equal for words that differ only in their numbers.
func shape(word string) string { return numbers.ReplaceAllString(word, "#") }

func layoutOf(files []*file) *layout {
	l := &layout{files: files, folders: strings.Count(files[0].path, "/")}
	for i := range l.folders {
		l.columns = append(l.columns, &column{values: lists.Mapped(files, func(f *file) string { return strings.Split(f.path, "/")[i] })})
	}
	stems := lists.Mapped(files, func(f *file) string { return strings.TrimSuffix(path.Base(f.path), path.Ext(f.path)) })
	l.separator = "-"
	for _, separator := range [...]string{"_", "__"} {
		if all(stems, func(stem string) bool { return strings.Contains(stem, separator) }) {
			l.separator = separator
		}
	}
	l.cut(lists.Mapped(stems, func(stem string) []string { return strings.Split(strings.TrimSuffix(stem, l.separator), l.separator) }))
	l.assignRoles()
	return l
}

// cut adds the columns of the names.
func (l *layout) cut(names [][]string) {
	optional := l.optionalShapes(names)
	options, before := map[string]*column{}, map[int][]*column{}
	fields := make([][]string, len(names))
	// The longest names show in which order optional words come.
	for _, i := range slices.SortedStableFunc(slices.Values(l.indexes()), func(a, b int) int { return len(names[b]) - len(names[a]) }) {
		for _, word := range names[i] {
			s := shape(word)
			if !optional[s] {
				fields[i] = append(fields[i], word)
				continue
			}
			if options[s] == nil {
				options[s] = &column{values: make([]string, len(names)), optional: true}
				before[len(fields[i])] = append(before[len(fields[i])], options[s])
			}
			options[s].values[i] = word
		}
	}
	start := 0
	for _, end := range l.fieldEnds(fields) {
		c := &column{values: lists.Mapped(fields, func(words []string) string {
			return strings.Join(words[start:min(end, len(words))], l.separator)
		})}
		l.columns = append(l.columns, c)
		for ; start < end; start++ {
			l.columns = append(l.columns, before[start+1]...)
		}
	}
}

// optionalShapes finds the words without which most of their names are another file's.
func (l *layout) optionalShapes(names [][]string) map[string]bool {
	key := func(i int, words []string) string { return path.Join(path.Dir(l.files[i].path), path.Join(words...)) }
	exists, votes, first := map[string]bool{}, map[string]int{}, map[string]bool{}
	for i, words := range names {
		exists[key(i, words)], first[shape(words[0])] = true, true
	}
	for i, words := range names {
		for at, word := range words {
			votes[shape(word)] += vote(exists[key(i, slices.Concat(words[:at], words[at+1:]))])
		}
	}
	optional := map[string]bool{}
	for s, n := range votes {
		optional[s] = n > 0 && !first[s] && s != "" && s != "#"
	}
	return optional
}

// fieldEnds says after how many words each field of a name ends. Where names
// have different lengths, only an engine at the start can be told from the rest.
func (l *layout) fieldEnds(names [][]string) []int {
	lengths := lists.Mapped(names, func(words []string) int { return len(words) })
	shortest, longest := slices.Min(lengths), slices.Max(lengths)
	if shortest < longest {
		if shortest > 1 && (l.separator == "__" || most(names, func(words []string) bool { return isEngine(words[0]) })) {
			return []int{1, longest}
		}
		return []int{longest}
	}
	ofModel := func(at int) bool {
		return l.mostFiles(func(i int, f *file) bool { return inModel(names[i][at], f) })
	}
	var ends []int
	for end := 1; end <= longest; end++ {
		// A model's name has single separators of its own.
		if end == longest || l.separator == "__" || !ofModel(end-1) || !ofModel(end) {
			ends = append(ends, end)
		}
	}
	return ends
}

// explainsAll reports whether a rule passes over nothing but what the files record
// themselves. Files that it merges then differ in nothing, and their cells are repeats.
func (l *layout) explainsAll() bool {
	return all(l.columns, func(c *column) bool { return c.role != ignored && c.role != workload })
}

// distinct returns the values that the column has, each once.
func (c *column) distinct() []string {
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(c.values))), func(v string) bool { return v == "" })
}

func (l *layout) indexes() []int {
	indexes := make([]int, len(l.files))
	for i := range indexes {
		indexes[i] = i
	}
	return indexes
}

// peers groups the files, by index, that are alike in all the columns that count.
func (l *layout) peers(counts func(*column) bool) [][]int {
	return lists.Grouped(l.indexes(), func(i int) string {
		var key strings.Builder
		for _, c := range l.columns {
			if counts(c) {
				key.WriteString(c.values[i] + "/")
			}
		}
		return key.String()
	})
}

func (l *layout) mostFiles(test func(int, *file) bool) bool {
	votes := 0
	for i, f := range l.files {
		votes += vote(test(i, f))
	}
	return votes > 0
}

func vote(yes bool) int { return 2*lists.OneIf(yes) - 1 }

func most[T any](items []T, test func(T) bool) bool { return 2*lists.Count(items, test) > len(items) }

func all[T any](items []T, test func(T) bool) bool { return lists.Count(items, test) == len(items) }
