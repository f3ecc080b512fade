package prompt

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"benchsite/generator/internal/runner/chat"
)

func readLines(t *testing.T, lines string) (*Kind, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "mine.jsonl")
	if err := os.WriteFile(path, []byte(lines), 0o644); err != nil {
		t.Fatal(err)
	}
	return ReadFile("mine", path)
}

func TestReadFile(t *testing.T) {
	const (
		plain    = `{"prompt": "secret", "id": 1}`
		recorded = `{"messages": [{"role": "system", "content": "s"}, {"role": "user", "content": "u"}, {"role": "assistant", "content": "a"}]}`
	)
	for lines, want := range map[string]string{
		"\ufeff" + plain + "\r\n\r\n" + recorded: "[[{user secret}] [{system s} {user u}]]",
		"\n":                                     "mine.jsonl: the file holds no prompt",
		plain + "\n\n" + `{"prompt": "secret`:    "mine.jsonl:3: the line is not whole JSON",
		`["secret"]`:                             "mine.jsonl:1: the line is not an object",
		`{"question": "secret"}`:                 `mine.jsonl:1: the line has neither "prompt" nor "messages"`,
		`{"messages": [{"content": "secret"}]}`:  `mine.jsonl:1: a message has no "role"`,
		`{"messages": [{"role": "system", "content": "secret"}]}`:           `mine.jsonl:1: no message has the role "user"`,
		`{"messages": [{"role": "user", "content": [{"text": "secret"}]}]}`: "whose prompt or messages are plain text",
	} {
		kind, err := readLines(t, lines)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(kind.tasks)
		}
		if !strings.Contains(got, want) || err != nil && strings.Contains(got, "secret") {
			t.Errorf("%q: got %s, want %s", lines, got, want)
		}
	}
	if kind, err := readLines(t, strings.Repeat(plain+"\n", 1000)); err != nil || kind.Tasks() != maxTasks {
		t.Errorf("a long file gave %v, %v", kind, err)
	}
}

func TestOwnPromptsOfAnyLengthAreBroughtToTheContext(t *testing.T) {
	kind, err := readLines(t, `{"prompt": "one"}`+"\n"+`{"prompt": "`+strings.Repeat("many ", 990)+`"}`+"\n"+`{"prompt": "`+strings.Repeat("more ", 1500)+`"}`)
	if err != nil {
		t.Fatal(err)
	}
	words := func(_ context.Context, messages []chat.Message) (int, error) {
		return len(strings.Fields(messages[0].Content)), nil
	}
	prompts, err := NewFitter(words, true).Fit(t.Context(), kind, 1000)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []int{1000, 1000, 1501} {
		messages := prompts[i].Fresh()
		if got, _ := words(t.Context(), messages); distance(got, want) > 4 || !strings.HasSuffix(messages[0].Content, kind.tasks[i][0].Content) {
			t.Errorf("prompt %d has %d tokens, want %d and its task whole at the end", i, got, want)
		}
	}
}
