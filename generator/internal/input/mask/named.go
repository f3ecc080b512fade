package mask

import (
	"slices"
	"strings"
)

// A named is a name in a text with the values that it is given, in the manner
// of a shell, a URL, JSON, YAML or an HTTP header.
type named struct {
	name   string
	start  int
	words  []string
	values []span
	// prose is set for "name: value" without quotes, and spoken for "name is value".
	prose, spoken bool
	// dashed is set for a flag whose hyphens became a long dash.
	dashed bool
}

type span struct {
	start, end int
	endsLine   bool
}

// IsFlag tells "-c" and "--x" from "-1", "-" and "--".
func IsFlag(word string) bool {
	name := strings.TrimLeft(word, "-")
	return name != "" && len(name) < len(word) && isLetter(name[0])
}

// TakesSeveralKeys reports whether a flag may be followed by a list of keys, as vLLM's is.
func TakesSeveralKeys(flag string) bool {
	return strings.HasSuffix(flag, "api-key") || strings.HasSuffix(flag, "api_key")
}

func isNameByte(c byte) bool { return isAlnum(c) || c == '_' || c == '-' || c == '.' }

// nameEnd returns the end of the run of letters, digits, "_", "-" and "." that starts at an offset.
func nameEnd(text string, at int) int {
	for at < len(text) && isNameByte(text[at]) {
		at++
	}
	return at
}

// hideNamed applies the edits that rule makes for each wanted name.
func (w *masking) hideNamed(wanted func(named) bool, rule func(named) []edit) {
	const longestName = 100
	var edits []edit
	for at := 0; at < len(w.text); at++ {
		start := at
		at = nameEnd(w.text, start)
		if at == start || at-start > longestName {
			continue
		}
		n := named{name: w.text[start:at], start: start, words: NameWords(w.text[start:at])}
		if strings.HasSuffix(w.text[:start], "—") || strings.HasSuffix(w.text[:start], "–") { // An editor's spelling of "--".
			n.dashed = len(n.words) > 1
		}
		if !wanted(n) {
			continue
		}
		n.readValues(w.text, start, at)
		// In "with a key: --api-key X" the flag is no value, but has one.
		n.values = slices.DeleteFunc(n.values, func(v span) bool {
			flag := w.text[v.start:nameEnd(w.text, v.start)]
			return IsFlag(flag) && wanted(named{name: flag, words: NameWords(flag)})
		})
		if found := rule(n); len(found) > 0 {
			edits = append(edits, found...)
			at = found[len(found)-1].end - 1
		}
	}
	w.apply(edits)
}

// Values hides each value that a name is given in text, if hides is true of the two.
func (m Masker) Values(text string, hides func(name, value string) bool) string {
	w := m.start(text)
	w.hideNamed(func(n named) bool { return !IsFlag(n.name) }, func(n named) (edits []edit) {
		for _, v := range n.values {
			if value := w.text[v.start:v.end]; !n.spoken && isLiteral(value) && !strings.ContainsAny(value[:1], "(>|") && hides(n.name, value) {
				edits = append(edits, edit{start: v.start, end: v.end, with: Hidden})
			}
		}
		return edits
	})
	return w.text
}

func skip(text string, at int, set string) int {
	for at < len(text) && strings.IndexByte(set, text[at]) >= 0 {
		at++
	}
	return at
}

// setters give a variable the value that follows its name after a space.
var setters = []string{"env ", "setenv ", "setx ", "set -x ", "set -gx ", "set -Ux "}

// readValues finds the values of the name that stands between start and end.
func (n *named) readValues(text string, start, end int) {
	closed := end
	if start > 0 && strings.IndexByte("\"'`*", text[start-1]) >= 0 {
		closed = skip(text, end, "\\\"'`*")
	}
	next := skip(text, closed, " \t")
	rest := text[next:]
	switch {
	case strings.HasPrefix(rest, "=") && start > 0 && (text[start-1] == '?' || text[start-1] == '&'):
		n.add(text, next+1, "&#")
	case strings.HasPrefix(rest, "=") && quotedAssignment(text, start) && closingQuote(text, next, text[start-1:start]) > 0:
		n.addSpan(text, next+1, closingQuote(text, next, text[start-1:start]))
	case strings.HasPrefix(rest, "=") && next == closed:
		n.addList(text, next+1)
	case strings.HasPrefix(rest, ":-") && strings.HasSuffix(text[:start], "${"):
		n.add(text, next+2, "}")
	case strings.HasPrefix(rest, "://"), strings.HasSuffix(text[:start], "${"), strings.HasSuffix(text[:start], "$"):
	case strings.HasPrefix(rest, "="), strings.HasPrefix(rest, ":"):
		at := skip(text, next+1, " \t*")
		if rest[0] == ':' {
			at = skip(text, at, "`")
		}
		n.prose = closed == end && n.name != strings.ToUpper(n.name) && at < len(text) && text[at] != '"' && text[at] != '\''
		n.addList(text, at)
	case IsFlag(n.name), n.dashed:
		n.addArguments(text, closed)
	case next > end && strings.HasSuffix(text[:start], "ENV "): // A Dockerfile's value is the rest of the line.
		value, _, _ := strings.Cut(rest, "\n")
		value, _, _ = strings.Cut(value, "`")
		n.addSpan(text, skip(text, next, `"'`), next+len(strings.TrimRight(value, " \r\\\"'")))
	case next > end && slices.ContainsFunc(setters, func(setter string) bool { return strings.HasSuffix(text[:start], setter) }) && n.name == strings.ToUpper(n.name) && !strings.HasPrefix(rest, "\n"):
		n.add(text, next, "")
	case strings.HasPrefix(rest, "is "), strings.HasPrefix(rest, "was "), strings.HasPrefix(rest, "provided: "):
		n.prose, n.spoken = true, true
		n.add(text, skip(text, next+strings.IndexByte(rest, ' '), " "), "")
	case strings.HasPrefix(rest, "\n"): // The "name: X" and "value: y" of Kubernetes.
		if at := skip(text, next, " \t\n"); strings.HasPrefix(text[at:], "value:") {
			n.add(text, skip(text, at+len("value:"), " \t"), "")
		}
	case n.name != "pass": // As in "token 3f9a61c07be2", or in the next cell of a table.
		if at := len(text) - len(strings.TrimLeft(rest, "|：` ")); at > end && looksGenerated(text[at:bareEnd(text, at, "=/")]) {
			n.prose, n.spoken = true, true
			n.add(text, at, "")
		}
	}
}

// looksGenerated reports whether a word is a long run of letters and digits.
func looksGenerated(word string) bool {
	return len(word) >= 12 && strings.ContainsAny(word, "0123456789") && !strings.ContainsAny(word, "-.,:")
}

// quotedAssignment reports whether a name opens the quotes of -e "NAME=two words".
func quotedAssignment(text string, start int) bool {
	before := strings.TrimRight(text[:start], `"'`)
	return len(before) == start-1 && (strings.HasSuffix(before, "-e ") || strings.HasSuffix(before, "--env "))
}

// addList takes one value, or each of a list in brackets.
func (n *named) addList(text string, at int) {
	if !strings.HasPrefix(text[at:], "[") {
		n.add(text, at, "")
		return
	}
	for more := true; more; more = strings.HasPrefix(text[at:], ",") {
		at = n.add(text, skip(text, at+1, " \n"), ",]")
	}
}

// addArguments takes what follows a flag: on its line, after a continuation, or as the next item of a list.
func (n *named) addArguments(text string, at int) {
	for first := true; first || TakesSeveralKeys(n.name); first = false {
		next := skip(text, at, " \t")
		if first {
			next = skip(text, next, ", \t")
			if line := skip(text, next, "\\`^ \t\r\n"); strings.Contains(text[next:line], "\n") {
				switch {
				case strings.HasPrefix(text[line:], "- "):
					next = skip(text, line+1, " ")
				case text[next] != '\n' && text[next] != '\r', line > 0 && text[line-1] == ' ':
					next = line
				}
			}
		}
		count := len(n.values)
		word := strings.TrimLeft(text[next:min(next+8, len(text))], `"'`) // Its start is enough.
		if next == at || next == len(text) || IsFlag(word) || strings.IndexByte("#|&;>)]}\\", text[next]) >= 0 {
			return
		}
		at = n.add(text, next, "")
		if len(n.values) == count {
			return
		}
		// vLLM takes several keys. A plain word after one is more likely a sentence, and a path the model.
		if last := n.values[count]; !first && (isPlainWord(text[last.start:last.end]) || strings.ContainsAny(text[last.start:last.end], "/>")) {
			n.values = n.values[:count]
			return
		}
	}
}

// add takes the value that starts at an offset, and returns the offset after it.
func (n *named) add(text string, at int, stops string) int {
	if strings.HasPrefix(text[at:], "$'") {
		at++
	}
	start := at
	quote := text[at:skip(text, at, `\`)]
	if open := at + len(quote); open < len(text) && (text[open] == '"' || text[open] == '\'') {
		quote, start = text[at:open+1], open+1
		if end := closingQuote(text, start, quote); end >= 0 {
			n.addSpan(text, start, end)
			return end + len(quote)
		}
	}
	end := bareEnd(text, start, stops)
	n.addSpan(text, start, end)
	return end
}

func (n *named) addSpan(text string, start, end int) {
	if end > start {
		after := skip(text, end, " \t\r\"'`")
		n.values = append(n.values, span{start, end, after == len(text) || text[after] == '\n'})
	}
}

// closingQuote returns where a quoted value ends on its line, or -1.
func closingQuote(text string, at int, quote string) int {
	for ; at < len(text) && text[at] != '\n'; at++ {
		if strings.HasPrefix(text[at:], quote) {
			return at
		}
		if text[at] == '\\' && quote == `"` {
			at++
		}
	}
	return -1
}

// bareEnd returns where a value without quotes ends. Punctuation at its end belongs to the text around it.
func bareEnd(text string, start int, stops string) int {
	if strings.HasPrefix(text[start:], "<") {
		if n := strings.IndexAny(text[start:min(start+40, len(text))], ">\n"); n > 0 && text[start+n] == '>' {
			return start + n + 1
		}
	}
	end := start
	for ; end < len(text); end++ {
		inWord := end+1 < len(text) && isAlnum(text[end+1])
		if c := text[end]; strings.IndexByte(" \t\r\n", c) >= 0 || strings.IndexByte(stops, c) >= 0 || !inWord && strings.IndexByte("\"'`<", c) >= 0 {
			break
		}
	}
	trailing := `,;)]}\.`
	if strings.Contains(text[start:end], "${") {
		trailing = `,;)]\.`
	}
	return start + len(strings.TrimRight(text[start:end], trailing))
}
