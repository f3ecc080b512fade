package prompt

import (
	"math/rand/v2"
	"strings"
)

// A grammar writes one endless text. Everything in it is ASCII, so the text can
// be cut at any byte.
type grammar struct {
	// In a pattern, a capital letter after $ stands for one of its choices.
	patterns []string
	choices  map[byte][]string
	// finish makes a filled pattern ready to be followed by the next.
	finish func(passage string, random *rand.Rand) string
}

func list(items string) []string { return strings.Split(items, "|") }

// text returns the first length bytes.
func (g *grammar) text(length int) string {
	random := rand.New(rand.NewPCG(1, 1))
	var text strings.Builder
	for text.Len() < length {
		parts := strings.Split(g.patterns[random.IntN(len(g.patterns))], "$")
		for i := 1; i < len(parts); i++ {
			options := g.choices[parts[i][0]]
			parts[i] = options[random.IntN(len(options))] + parts[i][1:]
		}
		text.WriteString(g.finish(strings.Join(parts, ""), random))
	}
	return text.String()[:length]
}
