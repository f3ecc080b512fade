package mask

import (
	"regexp"
	"slices"
	"strings"
)

// What stands for a secret, a machine and a person. All are plain words in a
// shell, in YAML, in a URL and in Markdown.
const (
	Hidden     = "REDACTED"
	HiddenHost = "HOST"
	HiddenUser = "USER"
)

// Words are the owner's own say on what is private. Both match in any case.
type Words struct {
	Hide []string // masked wherever they occur
	Keep []string // never masked
}

// Keeps reports whether the owner wants a text to stay.
func (w Words) Keeps(text string) bool {
	return slices.ContainsFunc(w.Keep, func(word string) bool { return strings.EqualFold(word, text) })
}

// A Finding is one private thing.
type Finding struct {
	// What describes it without giving it away: "the value of --api-key".
	What string
	// Text is the thing itself, and With the word that stands for it.
	Text, With string
}

// A Masker hides keys, tokens, passwords, private hosts and user names.
// Masking text twice gives the same as masking it once.
type Masker struct {
	Words
	// AllHosts also hides the public names and addresses of servers, except
	// those of well-known sites. It is for text that a tool wrote.
	AllHosts bool
	// Secrets are hidden wherever they stand.
	Secrets SecretSet
	// known were found in other texts, and public are no secrets. See [Masker.Knowing].
	known  []Finding
	public []string
	// inVersion is set while the text is the value of a version.
	inVersion bool
}

// Text returns text with what is private in it hidden.
func Text(text string) string {
	masked, _ := Masker{}.Text(text)
	return masked
}

// maxFindings bounds the lists that are kept about one text, and so the work on it.
const maxFindings = 100

// A masking is one text on its way through the rules.
type masking struct {
	Masker
	text, lower string
	found       []Finding
	// variables hold a secret whatever their name.
	variables []string
	// letters has a bit for each byte of lower, and a few more.
	letters uint64
}

func (m Masker) start(text string) *masking {
	w := &masking{Masker: m}
	w.set(text)
	return w
}

func (w *masking) set(text string) {
	w.text, w.lower, w.letters = text, asciiLower(text), 0
	for i := range len(w.lower) {
		w.letters |= bitOf(w.lower[i])
	}
}

func bitOf(c byte) uint64 { return 1 << (c % 64) }

// Text returns text masked, and what it hid.
func (m Masker) Text(text string) (masked string, found []Finding) {
	if len(text) < len("key=1") {
		return m.Repeated(text)
	}
	w := m.start(text)
	// One replacement can uncover another, as a password does the host behind it.
	for range 8 {
		before, variables := w.text, len(w.variables)
		w.hideSecrets()
		w.hideUsers()
		w.hideHosts()
		w.hideWords()
		if w.text == before && len(w.variables) == variables {
			break
		}
	}
	return w.text, w.found
}

// Value masks the value of a variable, setting or row, which its name can give away.
func (m Masker) Value(name, value string) (masked string, found []Finding) {
	m.inVersion = strings.HasPrefix(value, "10.") && namesVersion.MatchString(name)
	value, named := m.byName(name, value)
	masked, found = m.Text(value)
	return masked, append(named, found...)
}

// InValue returns what is private in a value by reason of its name alone.
func InValue(name, value string) []Finding {
	_, found := Masker{}.byName(name, value)
	return found
}

func (m Masker) byName(name, value string) (masked string, found []Finding) {
	edits := m.valueEdits(name, value)
	if len(edits) == 0 {
		return value, nil
	}
	w := m.start(value)
	w.apply(edits)
	return w.text, w.found
}

func (m Masker) valueEdits(name, value string) []edit {
	words := NameWords(name)
	switch {
	case isSecretName(words) && isSecretValue(words, value) && !isRemark(name, words, value):
		return []edit{{end: len(value), with: Hidden, what: "the value of " + name}}
	case isHostName(words) && (isOnlyForHosts(words) || !strings.Contains(name, " ") || !isPlainWord(value)):
		return m.hostEdits(words, value, 0)
	case isUserName(words) && !strings.Contains(name, " "):
		if user, _, _ := strings.Cut(value, ":"); userName.MatchString(user) && isTelling(user) {
			return []edit{{end: len(user), with: HiddenUser, what: aUser}}
		}
	}
	return nil
}

// asciiLower keeps every offset, which strings.ToLower does not.
func asciiLower(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return 'A' <= r && r <= 'Z' }) {
		return text
	}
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
	for _, clue := range clues {
		needed := bitOf(clue[0]) | bitOf(clue[len(clue)/2]) | bitOf(clue[len(clue)-1])
		if w.letters&needed == needed && strings.Contains(w.lower, clue) {
			return true
		}
	}
	return false
}

// An edit replaces a span of the text.
type edit struct {
	start, end int
	with, what string
	// user is the name in a span that holds more, as a home folder does.
	user string
}

// apply makes edits, which are in order. One that overlaps the last is dropped.
func (w *masking) apply(edits []edit) {
	if len(edits) == 0 {
		return
	}
	var b strings.Builder
	at := 0
	for _, e := range edits {
		f := Finding{What: e.what, Text: w.text[e.start:e.end], With: e.with}
		if e.user != "" {
			f.Text, f.With = e.user, HiddenUser
		}
		if e.start < at || w.text[e.start:e.end] == e.with || w.keeps(e, f) {
			continue
		}
		b.WriteString(w.text[at:e.start] + e.with)
		at = e.end
		if e.what == likelyHost {
			f.Text = "" // It may be "max_tokens:4096", so it is not looked for elsewhere.
		}
		if len(w.found) < maxFindings && !slices.Contains(w.found, f) {
			w.found = append(w.found, f)
		}
	}
	w.set(b.String() + w.text[at:])
}

// replace hides the first group of each match for which hide, if given, is true.
func (w *masking) replace(pattern *regexp.Regexp, with, what string, hide func(string) bool) {
	var edits []edit
	for _, match := range pattern.FindAllStringSubmatchIndex(w.text, -1) {
		if start, end := match[2], match[3]; start >= 0 && (hide == nil || hide(w.text[start:end])) {
			edits = append(edits, edit{start: start, end: end, with: with, what: what})
		}
	}
	w.apply(edits)
}

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isAlnum(c byte) bool  { return isLetter(c) || isDigit(c) }

// NameWords splits HF_TOKEN, api-key and apiKey into lower-case words.
func NameWords(name string) []string {
	var words []string
	lower, start := asciiLower(name), 0
	for i := 0; i <= len(name); i++ {
		apart := i == len(name) || !isAlnum(name[i])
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
