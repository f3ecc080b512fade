package metadata

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"

	"benchsite/generator/internal/model/run"
)

// A pattern is how a rule chooses files.
type pattern struct {
	Text string
	re   *regexp.Regexp
	// names holds the name of each group of re: a capture's, literalGroup or "".
	names []string
	// nameFirst tries the file's name before its whole path.
	nameFirst bool
}

// literalGroup names the groups around the text that a pattern spells out.
const literalGroup = "_"

var captureName = regexp.MustCompile(`^\{(\pL[\pL\d_.-]*)\}`)

// filesPattern compiles a pattern as in exclude, with {name} for a capture.
func filesPattern(text string) (*pattern, error) {
	if text == "" || !doublestar.ValidatePattern(text) {
		return nil, fmt.Errorf("%q is not a file pattern", text)
	}
	p := &pattern{Text: text, names: []string{""}}
	rest, start := strings.TrimSuffix(text, "/"), "^"
	if !strings.Contains(rest, "/") {
		start = "^(?:.*/)?"
	}
	var expr strings.Builder
	choices := 0 // how many {a,b} are open
	for rest = strings.TrimPrefix(path.Clean(rest), "/"); rest != ""; {
		var piece string
		n := 1
		switch capture := captureName.FindStringSubmatch(rest); {
		case capture != nil:
			// It is empty only where nothing else matches.
			piece, n, p.names = "([^/]+?|)", len(capture[0]), append(p.names, capture[1])
		case strings.HasPrefix(rest, "**/"):
			piece, n = "(?:.*/)?", 3
		case rest == "**":
			piece, n = ".*", 2
		case rest[0] == '*':
			// "*_{a}_*" counts from the start of a name, and "*_{a}.json" from its end.
			piece = "[^/]*"
			if segment, _, _ := strings.Cut(rest[1:], "/"); strings.Contains(segment, "*") {
				piece += "?"
			}
		case rest[0] == '?':
			piece = "[^/]"
		case rest[0] == '[':
			n = strings.IndexByte(rest, ']') + 1
			piece, n = strings.Replace(rest[:max(n, 1)], "[!", "[^", 1), max(n, 1)
		case rest[0] == '{':
			piece, choices = "(?:", choices+1
		case rest[0] == ',' && choices > 0:
			piece = "|"
		case rest[0] == '}' && choices > 0:
			piece, choices = ")", choices-1
		default:
			rest = strings.TrimPrefix(rest, `\`)
			_, n = utf8.DecodeRuneInString(rest)
			if end := strings.IndexAny(rest[n:]+"*", `*?[{},\`); choices == 0 {
				n += end
				piece, p.names = "("+regexp.QuoteMeta(rest[:n])+")", append(p.names, literalGroup)
			} else {
				piece = regexp.QuoteMeta(rest[:n])
			}
		}
		expr.WriteString(piece)
		rest = rest[n:]
	}
	var err error
	if p.re, err = regexp.Compile(start + expr.String() + "(?:/.*)?$"); err != nil {
		return nil, fmt.Errorf("%q is not a file pattern", text)
	}
	return p, nil
}

// regexPattern compiles a regular expression, whose named groups are captures.
func regexPattern(text string) (*pattern, error) {
	tree, err := syntax.Parse(text, syntax.Perl)
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, fmt.Errorf("the regex has %s: %s", fault.Code, fault.Expr)
	}
	if tree.Op != syntax.OpConcat {
		tree = &syntax.Regexp{Op: syntax.OpConcat, Sub: []*syntax.Regexp{tree}}
	}
	for i, part := range tree.Sub {
		if part.Op == syntax.OpLiteral {
			tree.Sub[i] = &syntax.Regexp{Op: syntax.OpCapture, Name: literalGroup, Sub: []*syntax.Regexp{part}}
		}
	}
	re, err := regexp.Compile(tree.String())
	if err != nil {
		return nil, err
	}
	return &pattern{Text: text, re: re, names: re.SubexpNames(), nameFirst: !strings.Contains(strings.ReplaceAll(text, "[^/", ""), "/")}, nil
}

// A span is a part of a path, by how many bytes its start and its end lie
// before the path's end. It is the same from whichever folder the path is spelled.
type span struct{ Start, End int }

// captures returns the named parts of a path, if it matches, and where they lie.
// With literals, the spans also cover the text that the pattern spells out.
func (p *pattern) captures(rel string, literals bool) (values map[string]string, spans []span, ok bool) {
	if name := path.Base(rel); p.nameFirst && p.re.MatchString(name) {
		rel = name
	}
	at := p.re.FindStringSubmatchIndex(rel)
	if at == nil {
		return nil, nil, false
	}
	values = make(map[string]string, len(p.names))
	for i, name := range p.names {
		start, end := at[2*i], at[2*i+1]
		if name == "" || start == end || name == literalGroup && !literals {
			continue
		}
		spans = append(spans, span{len(rel) - start, len(rel) - end})
		if name == literalGroup {
			continue
		}
		if run.Differ(values[name], rel[start:end]) { // A name that is used twice stands for one text.
			return nil, nil, false
		}
		values[name] = rel[start:end]
	}
	return values, spans, true
}
