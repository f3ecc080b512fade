package mask

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// commonNames are what people call any machine, account or throwaway key. They
// give nobody away, and hiding them would garble every sentence that has them.
var commonNames = strings.Fields(`admin administrator all amd any api app arch bench benchmark cache client cluster container
	cpu cuda data debian default demo dev docker dummy ec2-user example fedora git gpu guest head home host inference jovyan key
	linux llama llm local localhost main master model models node none nvidia ollama openai password proxy public redacted remote
	rocm root runner secret server sglang shared test the token ubuntu user username value vllm vulkan windows work worker workspace`)

// isTelling reports whether a name could say whose machine or account it is.
func isTelling(name string) bool {
	return !slices.Contains(commonNames, strings.ToLower(name)) && !slices.Contains(noSecrets, strings.ToLower(name)) && !quantity.MatchString(name)
}

// maxParsed bounds the work on one text, far above what a real launch holds.
const maxParsed = 1000

// Known hides what a parser found in text and [Masker.Text] did not. Only that
// very word goes, since a short key can also be part of a flag.
func (m Masker) Known(text string, parsed []Finding) (masked string, found []Finding) {
	if len(parsed) == 0 {
		return text, nil
	}
	w := m.start(text)
	seen := map[string]bool{}
	for _, f := range parsed {
		if seen[f.Text] || len(seen) >= maxParsed || f.With != Hidden && !isTelling(f.Text) {
			continue
		}
		seen[f.Text] = true
		edits := w.tokenEdits(f, func(token string) bool { return token == f.Text })
		if !strings.ContainsFunc(f.Text, isPunctuation) && len(edits) > 0 {
			w.apply(edits)
			continue
		}
		before := w.text
		w.hideWord(f, !f.isRandomSecret())
		if w.text == before && f.With == Hidden {
			// Quotes, escapes or variables spell it in pieces.
			w.apply(w.tokenEdits(f, func(piece string) bool { return len(piece) >= 4 && isTelling(piece) && strings.Contains(f.Text, piece) }))
			w.found = append(w.found, f)
		}
	}
	return w.text, w.found
}

func isPunctuation(r rune) bool { return r >= utf8.RuneSelf || !isNameByte(byte(r)) }

// tokenEdits replaces each whole name that is wanted.
func (w *masking) tokenEdits(f Finding, wanted func(string) bool) []edit {
	var edits []edit
	for at := 0; at < len(w.text); at++ {
		start := at
		at = nameEnd(w.text, start)
		if at > start && wanted(w.text[start:at]) {
			edits = append(edits, edit{start: start, end: at, with: f.With, what: f.What})
		}
	}
	return edits
}

// Knowing returns a masker that also hides what was found in other texts. It
// passes over what is too short or too common to be sure of, and over the
// words of public: a host called "spark" is no reason to rename a DGX Spark.
func (m Masker) Knowing(found []Finding, public ...string) Masker {
	m.known, m.public = slices.Clip(m.known), public
	for _, f := range withParts(found) {
		isKnown := func(other Finding) bool { return other.Text == f.Text }
		if f.isTelling() && !m.isPublic(f) && len(m.known) < maxFindings && !slices.ContainsFunc(m.known, isKnown) {
			m.known = append(m.known, f)
		}
	}
	slices.SortStableFunc(m.known, longestFirst)
	return m
}

// longestFirst puts "rig-two" before "rig".
func longestFirst(a, b Finding) int { return len(b.Text) - len(a.Text) }

// isTelling reports whether a finding means the same in other texts.
func (f Finding) isTelling() bool {
	tooShort := len(f.Text) < 3 || f.With == Hidden && len(f.Text) < shortestSecret
	return f.isRandomSecret() || !tooShort && isTelling(f.Text)
}

func (m Masker) isPublic(f Finding) bool {
	return !f.isRandomSecret() && slices.ContainsFunc(m.public, func(text string) bool { return HasWord(text, f.Text) })
}

// HasWord reports whether a word stands in a text, other than inside a longer one.
func HasWord(text, word string) bool { return len(occurrences(text, word, true)) > 0 }

// withParts adds what people also write alone: each word of a user's name, each
// machine of a list, a machine without its domain, and the two halves of "user:password".
func withParts(found []Finding) []Finding {
	all := slices.Clip(found)
	add := func(f Finding, text, with string) { all = append(all, Finding{What: f.What, Text: text, With: with}) }
	for _, f := range found {
		switch {
		case f.With == HiddenUser && strings.Contains(f.Text, " "):
			for word := range strings.FieldsSeq(f.Text) {
				add(f, word, HiddenUser)
			}
		case f.With == HiddenHost && strings.Contains(f.Text, ","):
			for host := range strings.SplitSeq(f.Text, ",") {
				add(f, host, HiddenHost)
			}
		case f.With == HiddenHost && innerName.MatchString(f.Text):
			add(f, f.Text[:strings.IndexByte(f.Text, '.')], HiddenHost)
		case strings.HasPrefix(f.What, credentials):
			if user, password, ok := strings.Cut(f.Text, ":"); ok {
				add(f, user, HiddenUser)
				add(f, password, Hidden)
			}
		}
	}
	return all
}

// HasWords reports whether [Masker.Repeated] has anything to look for.
func (m Masker) HasWords() bool { return len(m.known)+len(m.Hide)+len(m.Secrets.byText) > 0 }

// Repeated hides only the owner's words, the site's secrets and the words of
// [Masker.Knowing]. It is for text that was masked before they were known.
func (m Masker) Repeated(text string) (masked string, found []Finding) {
	if !m.HasWords() {
		return text, nil
	}
	w := m.start(text)
	w.hideWords()
	return w.text, w.found
}

// isRandomSecret reports whether a secret is so unlike a word that it is one even inside another.
func (f Finding) isRandomSecret() bool {
	return f.With == Hidden && len(f.Text) >= 8 && !isPlainWord(f.Text)
}

const ownersWord = "a word of privacy.hide"

func (w *masking) hideWords() {
	for _, word := range w.Hide {
		word = strings.TrimSpace(word)
		w.hideWord(Finding{What: ownersWord, Text: word, With: Hidden}, len(word) < 4)
	}
	words := w.known
	if secrets := slices.DeleteFunc(w.Secrets.in(w.text), w.isPublic); len(secrets) > 0 {
		words = slices.Concat(words, secrets)
		slices.SortStableFunc(words, longestFirst)
	}
	for _, f := range words {
		w.hideWord(f, !f.isRandomSecret())
	}
	for _, f := range w.found {
		if f.isRandomSecret() {
			w.hideWord(f, false)
		}
	}
}

func (w *masking) hideWord(f Finding, whole bool) {
	var edits []edit
	for _, at := range occurrences(w.text, f.Text, whole) {
		if !w.inPlaceholder(at) {
			edits = append(edits, edit{start: at.start, end: at.end, with: f.With, what: f.What})
		}
	}
	w.apply(edits)
}

// inPlaceholder reports whether a span is part of a word that masking wrote.
func (w *masking) inPlaceholder(at span) bool {
	return slices.ContainsFunc([]string{Hidden, HiddenHost, HiddenUser}, func(word string) bool {
		return at.end-at.start <= len(word) && strings.Contains(w.text[max(0, at.end-len(word)):min(len(w.text), at.start+len(word))], word)
	})
}

// keeps reports whether the owner wants what an edit would hide to stay. A word
// that is both kept and hidden is hidden, except inside a longer one that is kept.
func (w *masking) keeps(e edit, f Finding) bool {
	return slices.ContainsFunc(w.Keep, func(word string) bool {
		if strings.EqualFold(word, f.Text) {
			return e.what != ownersWord
		}
		from := max(0, e.end-len(word))
		return len(word) > e.end-e.start && len(occurrences(w.text[from:min(len(w.text), e.start+len(word))], word, false)) > 0
	})
}

// occurrences returns where a word stands in text, in any case and with any of
// "-", "_", "." and a space for another, as names of files and ids spell it.
func occurrences(text, word string, whole bool) []span {
	if word == "" {
		return nil
	}
	var all []span
	for at := 0; at+len(word) <= len(text); at++ {
		end := at + len(word)
		if !sameWord(text[at:end], word) {
			continue
		}
		if !whole || (at == 0 || !isAlnum(text[at-1]) || !isAlnum(word[0])) && (end == len(text) || !isAlnum(text[end]) || !isAlnum(text[end-1])) {
			all, at = append(all, span{start: at, end: end}), end-1
		}
	}
	return all
}

func sameWord(a, b string) bool {
	for b != "" {
		x, n := utf8.DecodeRuneInString(a)
		y, m := utf8.DecodeRuneInString(b)
		if n != m || x != y && fold(x) != fold(y) {
			return false
		}
		a, b = a[n:], b[m:]
	}
	return true
}

func fold(r rune) rune {
	if r == '_' || r == '.' || r == ' ' {
		return '-'
	}
	return unicode.ToLower(r)
}
