package metadata

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/tomlfile"
	"benchsite/generator/internal/input/formats/own"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/model/setup"
)

// ruleSchema is the shape of a [[match]] table.
type ruleSchema struct {
	schema
	Files   []string         `toml:"files"`
	Regex   string           `toml:"regex"`
	Cells   []tomlfile.Pairs `toml:"cells"`
	Where   tomlfile.Pairs   `toml:"where"`
	Result  string           `toml:"result"`
	Figures tomlfile.Pairs   `toml:"figures"`
	Lookup  struct {
		File  string         `toml:"file"`
		Where tomlfile.Pairs `toml:"where"`
	} `toml:"lookup"`
}

// A Rule is metadata for the files that a pattern matches, with gaps that their
// names fill.
type Rule struct {
	// Table has a key for each capture, besides those that were written.
	Table    tomlfile.Table
	Patterns []*pattern
	captures []string
	// Gaps lists the placeholders in its keys.
	Gaps []string
	// keysOf has the keys that use each placeholder, and needed those without a "?".
	keysOf map[string][]string
	needed map[string]bool
	// settings is the placeholder of an object that holds its settings.
	settings string
	// Lookup is set if a file fills some of its gaps.
	Lookup *Lookup
	// explains is set when the rule's own keys say what the words of its
	// pattern mean, as settings.hipblaslt = "off" does for *__hblt0__*.
	explains bool
	// Withholds is set if it makes its files drafts.
	Withholds bool
	// format is set if the rule reads records. The fields of a record then fill its gaps too.
	format *own.Rule
}

// namingKeys say which run something is.
var namingKeys = []string{"id", "label", "model.name", "model.repo", "hardware.gpu", "engine.name", "engine.quantization"}

// placeholder matches {name}. It also matches what only looks like one: ${VAR}
// in a command, and {{name}}, which is how to write the braces themselves.
var placeholder = regexp.MustCompile(`\$\{[^}]*\}|\{\{\w+\}\}|\{lookup\.[^{}\n]+\}|\{[^{}"':,;\s][^{}"':,;\n]*\}`)

// Expand replaces each placeholder of a text.
func Expand(text string, value func(name string) string) string {
	if !strings.Contains(text, "{") {
		return text
	}
	return placeholder.ReplaceAllStringFunc(text, func(found string) string {
		switch inner := found[1 : len(found)-1]; {
		case found[0] == '$':
			return found
		case inner[0] == '{':
			return inner
		default:
			return value(inner)
		}
	})
}

// isOwnKey reports whether a dotted key says how a rule works, and so is no metadata.
func isOwnKey(key string) bool {
	top, _, _ := strings.Cut(key, ".")
	return top == "files" || top == "regex" || top == "cells" || top == "where" || top == "result"
}

func parseRule(table tomlfile.Table) (*Rule, []*diag.Problem) {
	r := &Rule{keysOf: map[string][]string{}, needed: map[string]bool{}}
	table, file := table.CutText("lookup")
	table, r.settings = table.CutText("settings")
	if file != "" {
		table = table.WithDefault("lookup.file", file)
	}
	r.Table = table
	// What has a gap can only be checked once it is filled, so it is blank here.
	var s ruleSchema
	problems := table.Decode(&s, func(key, text string) string {
		switch top, _, _ := strings.Cut(key, "."); {
		case isOwnKey(key) && top != "cells":
			return text
		case top == "cells":
			for _, name := range own.Placeholders(text) {
				r.noteGap(key, name, strings.Contains(text, "{"+name+"}"))
			}
			return text
		case !r.noteGaps(key, text):
			return Expand(text, nil)
		case top == "lookup" || top == "figures":
			return text
		}
		return ""
	})
	if r.settings != "" && (!r.noteGaps("settings", r.settings) || placeholder.FindString(r.settings) != r.settings) {
		problems = append(problems, table.Problem("settings", "settings: this is a table", `write settings.NAME = "VALUE", or name an object, as in settings = "{lookup.config}"`))
	}
	r.Gaps = r.gapsIn(func(key string) bool {
		return !isOwnKey(key) && (len(s.Cells) == 0 || !strings.HasPrefix(key, "figures."))
	})
	fixed := s.metadata(mask.Words{}, table)
	r.Withholds = s.Draft != nil && *s.Draft
	r.explains = fixed.StatesSetup || fixed.cells != CellFacts{}
	problems = slices.Concat(problems, fixed.Problems, r.compile(&s), r.readLookup(&s), r.readFormat(&s))
	if len(r.Patterns) == 0 {
		return r, problems
	}
	for _, name := range r.Gaps {
		if r.format == nil && r.needed[name] && r.isColumn(name) {
			problems = append(problems, r.ProblemAt(name, fmt.Sprintf("the pattern captures no {%s}", name), r.captureCure(name)))
		}
	}
	for _, name := range r.captures {
		key, isDimension := keyOfCapture(name)
		if key != "" && (isDimension || r.keysOf[name] == nil) {
			r.Table, r.Gaps = r.Table.WithDefault(key, "{"+name+"}"), lists.AppendNew(r.Gaps, name)
		}
	}
	return r, problems
}

// compile sets the rule's patterns and captures.
func (r *Rule) compile(s *ruleSchema) []*diag.Problem {
	fail := func(key, what, cure string) []*diag.Problem {
		r.Patterns = nil
		return []*diag.Problem{r.Table.Problem(key, what, cure)}
	}
	switch {
	case s.Regex != "" && len(s.Files) > 0:
		return fail("regex", "this rule has both files and regex", "keep one of the two")
	case s.Regex == "" && len(s.Files) == 0:
		return fail("", "this rule does not say which files it is for", `add a line like files = "{model}-*.json"`)
	case s.Regex != "":
		p, err := regexPattern(s.Regex)
		if err != nil {
			return fail("regex", err.Error(), `write it in single quotes, like '(?<model>.+)-c\d+'`)
		}
		r.Patterns = append(r.Patterns, p)
	}
	for i, text := range s.Files {
		p, err := filesPattern(text)
		if err != nil {
			return fail(fmt.Sprintf("files.%d", i), err.Error(), `close each bracket and brace, as in "{model}-*.json"`)
		}
		r.Patterns = append(r.Patterns, p)
	}
	for _, p := range r.Patterns {
		for _, name := range p.names {
			if name != literalGroup {
				r.captures = lists.AppendKnown(r.captures, name)
			}
		}
	}
	return nil
}

func (r *Rule) captureCure(name string) string {
	if near := tomlfile.Nearest(name, r.captures); near != "" {
		return fmt.Sprintf("did you mean {%s}?", near)
	}
	return fmt.Sprintf("put {%s} into the pattern, or write {{%[1]s}} for the braces themselves", name)
}

// captureKeys has the key that a capture sets, for the dimensions that are no
// part of a setup. Those with "" are read from the cells alone.
var captureKeys = map[string]string{
	"run": "id", "label": "label", "variant": "variant", "date": "date", "tag": "tags", "tool": "tool.name", "hardware": setup.SettingGPU,
	"workload": "workload", "context": "context", "depth": "context", "output": "output", "load": "load", "phase": "", "cell": "",
}

// keyOfCapture returns the metadata key that a capture stands for.
func keyOfCapture(name string) (key string, isDimension bool) {
	if key, ok := captureKeys[name]; ok {
		return key, true
	}
	d := setup.Named(name)
	if d.Group.Described() {
		return d.Setting, true
	}
	return "settings." + d.Setting, false
}
