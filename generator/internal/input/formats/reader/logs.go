package reader

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/input/formats/pasted"
)

// A line may look like a log's and be a person's, and a log may tell of another
// setup. So such a line is passed over only if the tool printed it the time before too.

// A logComparer finds what is new in the log above a block.
type logComparer struct {
	// closing has the first words of the lines after the last block. Those that start so may end any block.
	closing map[string]bool
	// numbers stand for the news that may be private, as a log was not written for readers.
	numbers map[string]int
}

func newLogComparer(tail []byte) logComparer {
	c := logComparer{map[string]bool{}, map[string]int{}}
	for _, line := range pasted.Lines(tail[:min(len(tail), MaxSurroundings)]) {
		first, _, _ := strings.Cut(logShape(line), " ")
		c.closing[first] = true
	}
	return c
}

var (
	settingLine  = regexp.MustCompile(`^\s*(\w+) ?[:(] ?\S+$`)
	plainSetting = regexp.MustCompile(`^\w[\w: ]{0,40}[:(] ?(?i:\d{1,5}(\.\d+)? ?[a-z%]{0,3}|b?f\d\d|i?q\d_\w{1,3}|on|off|yes|no|true|false)\)?$`)
	// notNews matches what is a figure, a last word, a part of other output, or read elsewhere.
	notNews = regexp.MustCompile(`^\s*[|"{}]|%\||^(real|user|sys)\s+\S+$|^\W*(?i:done|finished|completed?|ok)\W*$|` + pasted.BuildLine.String())
)

// logShape returns a line without what differs from one time to the next.
func logShape(line []byte) string {
	words := strings.Fields(string(line))
	if len(words) > 2 || !settingLine.Match(line) || roleOf(words[0]) != Setting {
		words = slices.DeleteFunc(words, func(word string) bool { return strings.ContainsAny(word, "0123456789") })
	}
	return strings.Join(words, " ")
}

// news returns a label for the lines of a log that an earlier one lacks, or "".
func (c logComparer) news(log, earlier []byte) string {
	known := map[string]bool{"": true}
	for _, line := range pasted.Lines(earlier) {
		known[logShape(line)] = true
	}
	var lines, shapes []string
	for _, line := range pasted.Lines(log) {
		shape := logShape(line)
		if first, _, _ := strings.Cut(shape, " "); !known[shape] && !c.closing[first] && len(line) <= pasted.MaxText && pasted.IsLog(line) && !notNews.Match(line) {
			lines, shapes = append(lines, strings.TrimSpace(string(line))), append(shapes, shape)
		}
	}
	if label := strings.Join(lines, ", "); label == "" || plainSetting.MatchString(label) {
		return label
	}
	all := strings.Join(shapes, "\n")
	if c.numbers[all] == 0 {
		c.numbers[all] = len(c.numbers) + 2 // The first is the one without news.
	}
	return "log " + strconv.Itoa(c.numbers[all])
}

// labelByLogs gives each record of one setup, and those after it, the news since its cell was last measured.
func labelByLogs(records []*sectioned, logs func() logComparer) {
	labels, compared := make([]string, len(records)), 0
	for earlier, i := range collisions(records) {
		if i <= compared {
			continue
		}
		compared, labels[i] = i, logs().news(records[i].above, records[earlier].above)
		// The first block's own label is known by its likeness to a later one.
		if name, _, found := strings.Cut(labels[i], ":"); found && labels[earlier] == "" {
			if own := logs().news(records[earlier].above, records[i].above); strings.HasPrefix(own, name+":") {
				labels[earlier] = own
			}
		}
	}
	label := ""
	for i, r := range records {
		if labels[i] != "" {
			label = labels[i]
		}
		if label != "" && !slices.Contains(r.section[:], label) {
			r.section[pasted.LogLevel] = label
		}
	}
}
