package pasted

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/base/text"
)

// FirstMatch returns what a pattern's group captures at its first match, or "".
func FirstMatch(pattern *regexp.Regexp, text []byte) string {
	if m := pattern.FindSubmatch(text); m != nil {
		return Clip(string(m[1]))
	}
	return ""
}

// A Command is the arguments of a command that was saved with its output.
type Command []string

// LastCommand returns the last command in a text that runs one of the programs.
func LastCommand(text []byte, programs ...string) Command {
	for _, program := range programs {
		for end := len(text); ; {
			at := bytes.LastIndex(text[:end], []byte(program))
			if at < 0 {
				break
			}
			if words := wordsAt(text[at+len(program):]); len(words) > 0 {
				return words
			}
			end = at
		}
	}
	return nil
}

// wordsAt returns the arguments that a text starts with, over continued lines.
func wordsAt(text []byte) Command {
	text = bytes.TrimPrefix(text[:min(len(text), MaxLine)], []byte(".exe"))
	if rest := bytes.TrimLeft(text, " \t\\\r\n"); !bytes.HasPrefix(rest, []byte("-")) || text[0] != ' ' {
		return nil
	}
	var words Command
	for _, line := range Lines(text) {
		part, continued := strings.CutSuffix(strings.TrimSpace(string(line)), `\`)
		for _, word := range shellWord.FindAllString(part, -1) {
			words = append(words, strings.Trim(word, "\"'`"))
		}
		if !continued {
			break
		}
	}
	return words
}

var shellWord = regexp.MustCompile(`"[^"]*"|'[^']*'|[^\s=]+`)

// Value returns the word after the first of the flags that is there, or "".
func (e Command) Value(flags ...string) string {
	if i := slices.IndexFunc(e, func(word string) bool { return slices.Contains(flags, word) }); i >= 0 && i+1 < len(e) {
		return Clip(e[i+1])
	}
	return ""
}

// Model returns the name of the model that a command loads, unless that is left to a variable.
func (e Command) Model() string {
	if name := text.Model(e.Value("--model", "-m", "-hf")); !strings.Contains(name, "$") {
		return name
	}
	return ""
}

// options returns the arguments with each flag joined to its values.
func (e Command) options() []string {
	var options []string
	for _, word := range e {
		if last := len(options) - 1; last >= 0 && strings.HasPrefix(options[last], "-") && !strings.HasPrefix(word, "-") {
			options[last] += " " + word
		} else {
			options = append(options, word)
		}
	}
	return options
}

// Digits returns the value of what a pattern matched as digits, or 0 for "".
func Digits[T string | []byte](text T) int {
	n, _ := strconv.Atoi(string(text))
	return n
}
