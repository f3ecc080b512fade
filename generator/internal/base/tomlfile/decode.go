package tomlfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/text"
)

// MaxSize is the size, in bytes, of the largest file that is accepted.
const MaxSize = 1 << 20

// maxValues is far above what anyone writes, and bounds the work on other files.
const maxValues = 5000

// A Doc is a decoded file. It knows where each key stands.
type Doc struct {
	name     string
	text     []byte
	spots    map[string]spot
	root     reflect.Type
	problems []*diag.Problem
	// fill is set while a [Table] is decoded.
	fill func(path []string, text string) string
}

// Pairs receives a table of free names in the order of the file. Nested tables
// give dotted names, and lists are joined with commas.
type Pairs []Pair

// A Pair is one entry of [Pairs].
type Pair struct{ Name, Value string }

// Decode fills the struct that into points at, going by its toml tags. Fields
// that the file does not mention keep their values, and the problems carry name.
//
// A string field, or an [encoding.TextUnmarshaler], takes any single value as it
// was spelled. A number or a boolean may be in quotes, and a list of one value
// needs no brackets.
func Decode(name string, data []byte, into any) (*Doc, []*diag.Problem) {
	target := reflect.ValueOf(into).Elem()
	d := &Doc{name: name, root: target.Type()}
	if len(data) > MaxSize {
		return d, []*diag.Problem{{File: name, What: "it is larger than 1 MiB", Cure: "move long text to a page under content/"}}
	}
	tree, problem := d.parse(text.DecodeLines(data))
	if problem != nil {
		tree, problem = d.parse(unpaste(d.text))
	}
	if problem != nil {
		return d, []*diag.Problem{problem}
	}
	d.bind(target, tree, nil)
	return d, d.takeProblems()
}

func (d *Doc) takeProblems() []*diag.Problem {
	problems := d.problems
	d.problems = nil
	slices.SortStableFunc(problems, func(a, b *diag.Problem) int {
		return cmp.Or(a.Line-b.Line, a.Col-b.Col, cmp.Compare(a.What, b.What))
	})
	return problems
}

func (d *Doc) parse(text []byte) (map[string]any, *diag.Problem) {
	var tooDeep int
	d.text = text
	if d.spots, tooDeep = locate(string(text)); tooDeep > 0 {
		return nil, d.at(tooDeep, "values are nested too deeply", "check the brackets")
	}
	if len(d.spots) > maxValues {
		return nil, &diag.Problem{File: d.name, What: "it holds more than 5,000 values", Cure: "check that this is the file you meant"}
	}
	var tree map[string]any
	if err := toml.Unmarshal(text, &tree); err != nil {
		return nil, d.syntaxProblem(err)
	}
	return tree, nil
}

var fence = regexp.MustCompile("\\A(\\s*)```\\w*|```\\s*\\z")

// unpaste removes what comes along when text is copied from a web page: a code
// fence around it and no-break spaces. Every line keeps its number.
func unpaste(text []byte) []byte {
	return bytes.ReplaceAll(fence.ReplaceAll(text, []byte("$1")), []byte("\u00a0"), []byte(" "))
}

// Problem returns a problem placed at the value of a dotted key, such as
// "links.0.url", or at the nearest table above it that the file has.
func (d *Doc) Problem(key, what, cure string) *diag.Problem {
	return d.atValue(strings.Split(key, "."), what, cure)
}

func (d *Doc) atValue(path []string, what, cure string) *diag.Problem {
	for ; len(path) > 0; path = path[:len(path)-1] {
		if s, ok := d.spots[joinPath(path)]; ok {
			return d.at(s.value, what, cure)
		}
	}
	return &diag.Problem{File: d.name, What: what, Cure: cure}
}

func (d *Doc) at(offset int, what, cure string) *diag.Problem {
	line, col := diag.Position(d.text, offset)
	return &diag.Problem{File: d.name, Line: line, Col: col, What: what, Cure: cure}
}

func (d *Doc) syntaxProblem(err error) *diag.Problem {
	parse, ok := errors.AsType[toml.ParseError](err)
	if !ok {
		return &diag.Problem{File: d.name, What: "not valid TOML: " + err.Error()}
	}
	offset := max(0, min(parse.Position.Start, len(d.text)))
	start := bytes.LastIndexByte(d.text[:offset], '\n') + 1
	line, _, _ := strings.Cut(string(d.text[start:]), "\n")
	return d.at(offset, "not valid TOML: "+strings.TrimSuffix(parse.Message, "."), syntaxCure(line, parse.Message))
}

// syntaxCure names the usual slip behind a syntax error on a line.
func syntaxCure(line, message string) string {
	key, value, assigns := strings.Cut(line, "=")
	key, value = strings.TrimSpace(key), strings.TrimSpace(value)
	switch {
	case strings.Contains(message, "already"):
		return "keep one of the two"
	case strings.ContainsAny(line, "“”‘’"):
		return `use straight quotes (")`
	case strings.Contains(message, "escape"), strings.Contains(message, "hexadecimal digits"):
		return "put text with backslashes in single quotes, or in ''' if it has several lines"
	case strings.Contains(message, "newline") && strings.Contains(message, "string"):
		return "close the quote, or put text of several lines between ''' and '''"
	case !assigns:
		return `write each line as key = "value" or [table]`
	case strings.Contains(key, " ") && !strings.ContainsAny(key, `"'`):
		return "put a name with spaces in quotes"
	case value == "":
		return "give it a value or remove the line"
	case !strings.ContainsAny(value[:1], `"'[{`):
		return fmt.Sprintf(`put the value in quotes: %s = "…"`, key)
	}
	return "check the quotes, commas and brackets on this line"
}
