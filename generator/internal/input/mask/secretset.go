package mask

import (
	"slices"
	"strings"
)

// shortestSecret is the length below which a secret is too likely to mean something else elsewhere.
const shortestSecret = 6

// A SecretSet holds the secrets of a whole site. The time to search a text for
// them does not grow with their number. The zero SecretSet is empty.
type SecretSet struct {
	byText map[string]Finding
	// lengths has those of the secrets that begin with each start.
	lengths map[string][]int
}

// Add takes the secrets among findings. Each is also looked for as spell writes it.
func (s *SecretSet) Add(found []Finding, spell func(string) string) {
	for _, f := range withParts(found) {
		if f.With != Hidden || strings.HasPrefix(f.What, ownersWord) || !f.isTelling() {
			continue
		}
		s.add(f)
		if f.Text = spell(f.Text); f.isTelling() {
			s.add(f)
		}
	}
}

func (s *SecretSet) add(f Finding) {
	if s.byText == nil {
		s.byText, s.lengths = map[string]Finding{}, map[string][]int{}
	}
	text := strings.Map(fold, f.Text)
	if old, ok := s.byText[text]; len(text) < shortestSecret || ok && old.isRandomSecret() {
		return
	}
	s.byText[text] = Finding{What: "a secret of another run", Text: f.Text, With: Hidden}
	if start := text[:shortestSecret]; !slices.Contains(s.lengths[start], len(text)) {
		s.lengths[start] = append(s.lengths[start], len(text))
	}
}

// in returns the secrets that a text has, longest first.
func (s SecretSet) in(text string) []Finding {
	if len(s.byText) == 0 {
		return nil
	}
	var found []Finding
	text = strings.Map(fold, text)
	for at := 0; at+shortestSecret <= len(text); at++ {
		for _, n := range s.lengths[text[at:at+shortestSecret]] {
			if f, ok := s.byText[text[at:min(at+n, len(text))]]; ok && !slices.Contains(found, f) {
				found = append(found, f)
			}
		}
	}
	slices.SortStableFunc(found, longestFirst)
	return found
}
