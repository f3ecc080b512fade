package launch

import (
	"regexp"
	"slices"
	"strings"
)

// Hidden stands for a secret, and HiddenHost for a machine. Both are plain
// words in a shell, in YAML, in a URL and in Markdown.
const (
	Hidden     = "REDACTED"
	HiddenHost = "HOST"
)

// A Masker hides keys, tokens, passwords, private addresses and home folders.
// Masking text twice gives the same as masking it once.
type Masker struct {
	// AllHosts also hides the public names and addresses of servers, except
	// those of well-known sites. It is for text that a tool wrote.
	AllHosts bool
}

// Mask returns text with what is private in it hidden.
func Mask(text string) string {
	masked, _ := Masker{}.Text(text)
	return masked
}

// maxFindings bounds the lists that are kept about one text, and so the work on it.
const maxFindings = 100

// A masking is one text on its way through the rules.
type masking struct {
	Masker
	text, lower string
	found       []string
	// variables hold a secret whatever their name, and secrets are the values hidden so far.
	variables, secrets []string
}

// Text returns text masked, and a description of each kind of thing it hid.
func (m Masker) Text(text string) (masked string, found []string) {
	if len(text) < len("key=1") {
		return text, nil
	}
	w := &masking{Masker: m, text: text}
	// One replacement can uncover another, as a password does the host behind it.
	for range 8 {
		before, variables := w.text, len(w.variables)
		w.lower = asciiLower(w.text)
		w.hideSecrets()
		w.hidePlaces()
		if w.text == before && len(w.variables) == variables {
			break
		}
	}
	return w.text, w.found
}

// Value masks the value of a variable, setting or row, which its name can give away.
func (m Masker) Value(name, value string) (masked string, found []string) {
	switch words := nameWords(name); {
	case isSecretName(words) && isSecretValue(words, value):
		return Hidden, []string{"the value of " + name}
	case isHostName(words) && m.hidesNamedHost(value):
		return HiddenHost, []string{"the value of " + name}
	}
	return m.Text(value)
}

// asciiLower keeps every offset, which strings.ToLower does not.
func asciiLower(text string) string {
	lower := []byte(text)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] = c | 0x20
		}
	}
	return string(lower)
}

// mentions is the cheap test that spares most texts a rule's pattern.
func (w *masking) mentions(clues ...string) bool {
	return slices.ContainsFunc(clues, func(clue string) bool { return strings.Contains(w.lower, clue) })
}

// An edit replaces a span of the text.
type edit struct {
	start, end int
	with, what string
}

// apply makes edits, which are in order. One that overlaps the last is dropped.
func (w *masking) apply(edits []edit) {
	if len(edits) == 0 {
		return
	}
	var b strings.Builder
	at := 0
	for _, e := range edits {
		if e.start < at || w.text[e.start:e.end] == e.with {
			continue
		}
		b.WriteString(w.text[at:e.start] + e.with)
		at = e.end
		if e.with == Hidden && len(w.secrets) < maxFindings {
			w.secrets = append(w.secrets, w.text[e.start:e.end])
		}
		if len(w.found) < maxFindings && !slices.Contains(w.found, e.what) {
			w.found = append(w.found, e.what)
		}
	}
	w.text = b.String() + w.text[at:]
	w.lower = asciiLower(w.text)
}

// replace hides the first group of each match for which hide, if given, is true.
func (w *masking) replace(pattern *regexp.Regexp, with, what string, hide func(string) bool) {
	var edits []edit
	for _, match := range pattern.FindAllStringSubmatchIndex(w.text, -1) {
		if start, end := match[2], match[3]; start >= 0 && (hide == nil || hide(w.text[start:end])) {
			edits = append(edits, edit{start, end, with, what})
		}
	}
	w.apply(edits)
}

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }

// nameWords splits HF_TOKEN, api-key and apiKey into lower-case words.
func nameWords(name string) []string {
	var words []string
	lower, start := asciiLower(name), 0
	for i := 0; i <= len(name); i++ {
		apart := i == len(name) || !isLetter(name[i]) && !isDigit(name[i])
		camel := !apart && i > 0 && name[i] != lower[i] && name[i-1] >= 'a' && name[i-1] <= 'z'
		if (apart || camel) && i > start {
			words = append(words, lower[start:i])
		}
		if apart {
			start = i + 1
		} else if camel {
			start = i
		}
	}
	return words
}
