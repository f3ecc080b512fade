package prompt

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/runner/chat"
)

// maxTasks is how many prompts of a file are used. Each is fitted to every context.
const maxTasks = 64

const lineForms = `write each line like {"prompt": "..."} or {"messages": [{"role": "user", "content": "..."}]}`

// ReadFile returns the first prompts of a JSON lines file as a kind. Its errors
// quote nothing of the file.
func ReadFile(name, path string) (*Kind, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, diag.Unreadable(path, err)
	}
	kind, digest, number := &Kind{Name: name, notes: &prose}, sha256.New(), 0
	for line := range bytes.Lines(text.DecodeLines(data)) {
		if number++; len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		task, fault := readTask(line)
		if fault != "" {
			return nil, &diag.Problem{File: path, Line: number, What: fault, Cure: lineForms}
		}
		fmt.Fprintf(digest, "%q", task)
		if kind.tasks = append(kind.tasks, task); len(kind.tasks) == maxTasks {
			break
		}
	}
	if len(kind.tasks) == 0 {
		return nil, &diag.Problem{File: path, What: "the file holds no prompt", Cure: lineForms}
	}
	kind.Fingerprint = fmt.Sprintf("%.4x", digest.Sum(nil))
	return kind, nil
}

// readTask returns the conversation of one line, or what is wrong with it.
func readTask(line []byte) (task []chat.Message, fault string) {
	var fields struct {
		Prompt   string
		Messages []chat.Message
	}
	switch {
	case !json.Valid(line):
		return nil, "the line is not whole JSON"
	case json.Unmarshal(line, &fields) != nil:
		return nil, "the line is not an object whose prompt or messages are plain text"
	case len(fields.Messages) == 0 && strings.TrimSpace(fields.Prompt) == "":
		return nil, `the line has neither "prompt" nor "messages"`
	case len(fields.Messages) == 0:
		return []chat.Message{{Role: "user", Content: fields.Prompt}}, ""
	case slices.ContainsFunc(fields.Messages, func(m chat.Message) bool { return m.Role == "" }):
		return nil, `a message has no "role"`
	}
	// A recorded conversation ends with the answer, which the model is to write.
	for i, message := range slices.Backward(fields.Messages) {
		if message.Role == "user" && message.Content != "" {
			return fields.Messages[:i+1], ""
		}
	}
	return nil, `no message has the role "user" and some content`
}
