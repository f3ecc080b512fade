package prompt

import (
	"fmt"
	"math/rand/v2"

	"benchsite/generator/internal/runner/chat"
)

// task asks for more than any output limit allows.
const task = "Write a very long book on the history of sea navigation, chapter by chapter."

// A Prompt is a text of known length. The zero Prompt is the task alone.
type Prompt struct {
	// Tokens is the length as the server counted it, or 0 if it did not say.
	Tokens int

	notes string
}

// Fresh returns the prompt under a random heading. As the heading comes first,
// no prompt cache has seen any of what follows it.
func (p Prompt) Fresh() []chat.Message {
	// Tokenizers split digits by position, so the length stays the same.
	heading := fmt.Sprintf("%012d\n", rand.Int64N(1e12))
	if p.notes == "" {
		return []chat.Message{{Role: "user", Content: heading + task}}
	}
	return []chat.Message{{Role: "user", Content: heading + p.notes + "\n\n" + task}}
}
