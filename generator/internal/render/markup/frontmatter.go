package markup

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/base/tomlfile"
)

// FrontMatter is what a page says about itself, in TOML between "+++" lines or
// in YAML between "---" lines.
type FrontMatter struct {
	Title       string `toml:"title" yaml:"title"`
	Description string `toml:"description" yaml:"description"`
	Date        string `toml:"date" yaml:"date"`
	// NavTitle is a shorter title for the navigation, in which pages of lower
	// Weight come first. Nav false keeps the page out of it.
	NavTitle string `toml:"nav_title" yaml:"nav_title"`
	Weight   int    `toml:"weight" yaml:"weight"`
	Nav      bool   `toml:"nav" yaml:"nav"`
	Draft    bool   `toml:"draft" yaml:"draft"`
}

// Split returns a page's front matter and its body. Blank lines stand in for
// the front matter, so that lines of the body keep their numbers.
func Split(name string, data []byte) (FrontMatter, []byte, []*diag.Problem) {
	front := FrontMatter{Nav: true}
	source := text.DecodeLines(data)
	first, rest, _ := bytes.Cut(source, []byte("\n"))
	fence := string(bytes.TrimSpace(first))
	if fence != "+++" && fence != "---" {
		return front, source, nil
	}
	header := []byte("\n")
	for line := range bytes.Lines(rest) {
		rest = rest[len(line):]
		if string(bytes.TrimSpace(line)) == fence {
			problems := decodeFrontMatter(name, fence, header, &front)
			front.Date = dayOf(front.Date)
			return front, append(bytes.Repeat([]byte("\n"), bytes.Count(header, []byte("\n"))+1), rest...), problems
		}
		header = append(header, line...)
	}
	return front, nil, []*diag.Problem{{
		File: name, Line: 1, Col: 1, What: "the front matter never ends", Cure: "close it with a line of " + fence,
	}}
}

// dayOf drops the time from a date. Other words, such as "Spring 2026", stay.
func dayOf(written string) string {
	date, problem := text.Date(written)
	if problem != nil {
		return written
	}
	day, _, _ := strings.Cut(date, "T")
	return day
}

func decodeFrontMatter(name, fence string, header []byte, into *FrontMatter) []*diag.Problem {
	if fence == "+++" {
		_, problems := tomlfile.Decode(name, header, into)
		return problems
	}
	if err := yaml.Unmarshal(header, into); err != nil {
		// The library's message gives the line.
		what := strings.Join(strings.Fields(strings.TrimPrefix(err.Error(), "yaml: ")), " ")
		return []*diag.Problem{{File: name, What: "front matter: " + what, Cure: "write it as key: value, and quote a value that holds a colon"}}
	}
	var keys yaml.Node
	if yaml.Unmarshal(header, &keys) != nil || len(keys.Content) == 0 || into.Draft {
		return nil
	}
	return missedDrafts(name, keys.Content[0])
}

// missedDrafts reports each key that was meant to keep the page back and does not.
func missedDrafts(name string, mapping *yaml.Node) []*diag.Problem {
	if mapping.Kind != yaml.MappingNode {
		return nil
	}
	var problems []*diag.Problem
	for pair := range slices.Chunk(mapping.Content, 2) {
		key, value := pair[0], pair[1]
		if tomlfile.MeansDraft(key.Value, value.Value) {
			problems = append(problems, &diag.Problem{
				File: name, Line: key.Line, Col: key.Column,
				What: fmt.Sprintf("%q does not make the page a draft here", key.Value), Cure: "write draft: true, with no indent",
			})
		}
		problems = append(problems, missedDrafts(name, value)...)
	}
	return problems
}
