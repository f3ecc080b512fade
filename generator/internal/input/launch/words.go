package launch

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/engines"
)

// The shell library can expand words, but it takes an unknown variable to be
// empty and runs substitutions. Here both stay as they were written.

// fields returns the arguments that a word becomes.
func (sh *shell) fields(word *syntax.Word) []string {
	if word == nil {
		return nil
	}
	parts, quoted := word.Parts, false
	if inner, ok := parts[0].(*syntax.DblQuoted); ok && len(parts) == 1 {
		parts, quoted = inner.Parts, true
	}
	if len(parts) == 1 {
		if param, ok := parts[0].(*syntax.ParamExp); ok && param.Param != nil {
			values, known := sh.lookup(param)
			switch {
			case param.Param.Value == "@", param.Param.Value == "*":
				return nil
			case known && !quoted:
				return strings.Fields(strings.Join(values, " "))
			case known:
				return values
			}
		}
	}
	return []string{sh.text(word)}
}

// splitWords splits text as a shell would, and expands nothing.
func splitWords(text string) []string {
	if tooNested(text) {
		return nil
	}
	sh := &shell{source: text}
	var words []string
	for word, err := range syntax.NewParser().WordsSeq(strings.NewReader(text)) {
		if err != nil {
			return looseWords(text)
		}
		words = append(words, sh.text(word))
	}
	return words
}

// text returns a word as one string.
func (sh *shell) text(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	return sh.join(word.Parts, bareEscape)
}

func (sh *shell) join(parts []syntax.WordPart, escape *regexp.Regexp) string {
	return strings.Join(lists.Mapped(parts, func(part syntax.WordPart) string { return sh.expand(part, escape) }), "")
}

// expand returns the text of a part of a word, or the part as written if that is unknown.
func (sh *shell) expand(part syntax.WordPart, escape *regexp.Regexp) string {
	switch part := part.(type) {
	case *syntax.Lit:
		if !strings.Contains(part.Value, `\`) {
			return part.Value
		}
		return escape.ReplaceAllString(part.Value, "$1")
	case *syntax.SglQuoted:
		return part.Value
	case *syntax.DblQuoted:
		return sh.join(part.Parts, quotedEscape)
	case *syntax.ParamExp:
		if values, known := sh.lookup(part); known {
			return strings.Join(values, " ")
		}
		if e := part.Exp; e != nil && part.Param != nil && (e.Op == syntax.ErrorUnset || e.Op == syntax.ErrorUnsetOrNull) {
			return "${" + part.Param.Value + "}" // The rest is a message for whoever runs the script.
		}
	case *syntax.CmdSubst, *syntax.ProcSubst:
		if command := sh.written(part); (sh.assigning || strings.Contains(command, " ")) && !workingFolder.MatchString(command) {
			return "$(" + engines.Ellipsis + ")" // It is another command, which must not travel into the server's.
		}
	case *syntax.ArithmExp:
		if n, known := sh.calculate(part.X); known {
			return strconv.Itoa(n)
		}
	}
	return sh.written(part)
}

func (sh *shell) written(node syntax.Node) string {
	start, end := int(node.Pos().Offset()), int(node.End().Offset())
	if start > end || end > len(sh.source) {
		return ""
	}
	return sh.source[start:end]
}

// lookup returns the value of a variable that the script set, or its stated fallback.
func (sh *shell) lookup(param *syntax.ParamExp) ([]string, bool) {
	if param.Param == nil || param.Excl || param.Length || param.Slice != nil || param.Repl != nil {
		return nil, false
	}
	if param.Index != nil && sh.written(param.Index) != "@" && sh.written(param.Index) != "*" {
		return nil, false
	}
	values, known := sh.vars[param.Param.Value]
	if param.Exp != nil {
		empty := known && !slices.ContainsFunc(values, func(value string) bool { return value != "" })
		switch op := param.Exp.Op; op {
		case syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.AssignUnset, syntax.AssignUnsetOrNull:
			if !known || empty && (op == syntax.DefaultUnsetOrNull || op == syntax.AssignUnsetOrNull) {
				values, known = []string{sh.text(param.Exp.Word)}, true
			}
			if (op == syntax.AssignUnset || op == syntax.AssignUnsetOrNull) && sh.vars != nil && len(sh.vars) <= maxCalls {
				sh.vars[param.Param.Value] = values
			}
		case syntax.AlternateUnsetOrNull:
			if known && !empty {
				values, known = []string{sh.text(param.Exp.Word)}, !slices.ContainsFunc(values, engines.IsOpen)
			}
		case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
		default:
			return nil, false
		}
	}
	for _, value := range values {
		sh.budget -= len(value) + 1
	}
	return values, known && sh.budget > 0
}

// calculate works out sums and products of known numbers, as in $((32 * 1024)).
func (sh *shell) calculate(expression syntax.ArithmExpr) (n int, known bool) {
	switch e := expression.(type) {
	case *syntax.Word:
		text := sh.text(e)
		if values := sh.vars[text]; len(values) == 1 {
			text = values[0]
		}
		n, err := strconv.Atoi(text)
		return n, err == nil && strconv.Itoa(n) == text
	case *syntax.ParenArithm:
		return sh.calculate(e.X)
	case *syntax.BinaryArithm:
		x, knownX := sh.calculate(e.X)
		y, knownY := sh.calculate(e.Y)
		switch {
		case !knownX || !knownY:
		case e.Op == syntax.Add:
			return x + y, true
		case e.Op == syntax.Sub:
			return x - y, true
		case e.Op == syntax.Mul:
			return x * y, true
		case e.Op == syntax.Quo && y != 0:
			return x / y, true
		}
	}
	return 0, false
}

// These capture what a backslash stands before, in a bare word and between double quotes.
var (
	bareEscape   = regexp.MustCompile(`\\(?:\n|(.))`)
	quotedEscape = regexp.MustCompile(`\\(?:\n|(["\\$\x60]))`)
)
