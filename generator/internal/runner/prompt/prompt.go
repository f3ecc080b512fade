package prompt

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"benchsite/generator/internal/runner/chat"
)

// A Kind is what a model is asked to write: one or more tasks, and the text
// that goes before them to make up a length.
type Kind struct {
	Name string
	// Fingerprint tells one file of the user's from another, and gives nothing
	// of it away. It is empty for a generated kind.
	Fingerprint string

	tasks [][]chat.Message
	notes *grammar
}

// The generated kinds. Each asks for more than any output limit allows.
var (
	Prose = generated("prose", &prose, "Write a very long book on the history of sea navigation, chapter by chapter.")

	Generated = map[string]*Kind{
		"prose": Prose,
		"code":  generated("code", &code, "Write a very large Python library for running a port, module by module, with its tests. Reply with code only."),
		"json":  generated("json", &records, "Write a JSON array of 5,000 different shipments, each with an id, vessel, ports, cargo and status. Reply with JSON only."),
	}
)

func generated(name string, notes *grammar, task string) *Kind {
	return &Kind{Name: name, notes: notes, tasks: [][]chat.Message{{{Role: "user", Content: task}}}}
}

// Tasks returns how many different prompts the kind has.
func (k *Kind) Tasks() int { return len(k.tasks) }

// Bare returns the kind's first task, with nothing before it but a heading.
func (k *Kind) Bare() []chat.Message { return Prompt{task: k.tasks[0]}.Fresh() }

// A Prompt is a conversation of known length.
type Prompt struct {
	// Tokens is the length as the server counted it, or 0 if it did not say.
	Tokens int

	notes string
	task  []chat.Message
}

// Heading returns a random first line. No prompt cache has seen what follows it.
func Heading() string {
	// Tokenizers split digits by position, so the length stays the same.
	return fmt.Sprintf("%012d\n", rand.Int64N(1e12))
}

// Under returns the prompt under a heading.
func (p Prompt) Under(heading string) []chat.Message {
	if p.notes != "" {
		heading += p.notes + "\n\n"
	}
	messages := slices.Clone(p.task)
	messages[0].Content = heading + messages[0].Content
	return messages
}

// Fresh returns the prompt under a heading of its own.
func (p Prompt) Fresh() []chat.Message { return p.Under(Heading()) }

// Split returns the prompt with only a share of its notes, and the rest of them.
func (p Prompt) Split(share float64) (start Prompt, rest string) {
	cut := int(float64(len(p.notes)) * min(max(share, 0), 1))
	return Prompt{notes: p.notes[:cut], task: p.task}, p.notes[cut:]
}

// Extended returns the prompt with more notes, and of unknown length.
func (p Prompt) Extended(notes string) Prompt { return Prompt{notes: p.notes + notes, task: p.task} }
