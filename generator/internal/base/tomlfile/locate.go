package tomlfile

import (
	"slices"
	"strconv"
	"strings"
)

// maxDepth bounds the nesting of tables and lists.
const maxDepth = 32

// A spot holds the byte offsets of a key and of its value.
type spot struct{ key, value, end int }

func joinPath(path []string) string { return strings.Join(path, "\x00") }

// child returns path with one more element, in memory of its own.
func child(path []string, name string) []string {
	return append(slices.Clip(path), name)
}

// A locator finds where keys and values stand, which the TOML library keeps to
// itself. It judges nothing: on text that is not TOML it merely comes to an end.
type locator struct {
	text    string
	at      int
	spots   map[string]spot
	lengths map[string]int // of each array of tables so far
	tooDeep int
}

// locate returns the spot of every key, with list indexes as path elements, and
// the offset at which nesting passes maxDepth, or 0.
func locate(text string) (spots map[string]spot, tooDeep int) {
	l := &locator{text: text, spots: map[string]spot{}, lengths: map[string]int{}}
	var table []string
	for l.skipBlank() {
		if l.text[l.at] == '[' {
			table = l.header()
		} else {
			l.pair(table)
		}
	}
	return l.spots, l.tooDeep
}

// skipBlank passes spaces, commas and comments, and reports whether text is left.
func (l *locator) skipBlank() bool {
	for l.at < len(l.text) {
		switch l.text[l.at] {
		case ' ', '\t', '\n', ',':
			l.at++
		case '#':
			l.skipTo("\n")
		default:
			return true
		}
	}
	return false
}

func (l *locator) skipTo(stops string) {
	if n := strings.IndexAny(l.text[l.at:], stops); n >= 0 {
		l.at += n
	} else {
		l.at = len(l.text)
	}
}

func (l *locator) take(prefix string) bool {
	found := strings.HasPrefix(l.text[l.at:], prefix)
	if found {
		l.at += len(prefix)
	}
	return found
}

// descend returns the path one level down, and gives up when that is too deep.
func (l *locator) descend(path []string, name string) []string {
	if len(path) >= maxDepth && l.tooDeep == 0 {
		l.tooDeep, l.at = l.at, len(l.text)
	}
	return child(path, name)
}

func (l *locator) header() []string {
	start := l.at
	l.take("[")
	repeated := l.take("[")
	path := l.key(nil)
	l.skipTo("\n")
	if repeated {
		name := joinPath(path)
		path = child(path, strconv.Itoa(l.lengths[name]))
		l.lengths[name]++
		l.spots[joinPath(path)] = spot{start, start, start}
	}
	return path
}

// key reads a dotted key below a table, and marks each part not yet seen.
func (l *locator) key(path []string) []string {
	for l.skipBlank() {
		start := l.at
		var name string
		if l.quoted() {
			name = unquote(l.text[start:l.at])
		} else {
			l.at++
			l.skipTo(" \t.=]\n")
			name = l.text[start:l.at]
		}
		path = l.descend(path, name)
		joined := joinPath(path)
		if _, seen := l.spots[joined]; !seen {
			l.spots[joined] = spot{start, start, start}
		}
		if !l.skipBlank() || !l.take(".") {
			break
		}
		if n := l.lengths[joined]; n > 0 {
			path = child(path, strconv.Itoa(n-1))
		}
	}
	return path
}

func unquote(quoted string) string {
	if name, err := strconv.Unquote(quoted); err == nil {
		return name
	}
	return strings.Trim(quoted, quoted[:1])
}

func (l *locator) pair(table []string) {
	start := l.at
	path := l.key(table)
	if l.take("=") && l.skipBlank() {
		l.value(path, start)
	}
}

func (l *locator) value(path []string, key int) {
	start := l.at
	switch {
	case l.quoted():
	case l.take("["):
		for i := 0; l.skipBlank() && !l.take("]"); i++ {
			if item := l.descend(path, strconv.Itoa(i)); l.tooDeep == 0 {
				l.value(item, l.at)
			}
		}
	case l.take("{"):
		for l.skipBlank() && !l.take("}") {
			l.pair(path)
		}
	default:
		l.at++
		l.skipTo(",]}#\n")
	}
	l.spots[joinPath(path)] = spot{key, start, l.at}
}

// quoted passes a string of any of the four kinds, if one starts here.
func (l *locator) quoted() bool {
	for _, quote := range [...]string{`"""`, `'''`, `"`, `'`} {
		if !l.take(quote) {
			continue
		}
		for l.at < len(l.text) && !l.take(quote) {
			if quote[0] == '"' && l.text[l.at] == '\\' {
				l.at++
			}
			l.at = min(l.at+1, len(l.text))
		}
		if len(quote) == 3 { // Its text may end in one or two quotes.
			_ = l.take(quote[:2]) || l.take(quote[:1])
		}
		return true
	}
	return false
}
