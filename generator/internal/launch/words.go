package launch

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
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

// text returns a word as one string.
func (sh *shell) text(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	return sh.join(word.Parts, false)
}

func (sh *shell) join(parts []syntax.WordPart, quoted bool) string {
	var b strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			b.WriteString(unescape(part.Value, quoted))
		case *syntax.SglQuoted:
			b.WriteString(part.Value)
		case *syntax.DblQuoted:
			b.WriteString(sh.join(part.Parts, true))
		case *syntax.ParamExp:
			if values, known := sh.lookup(part); known {
				b.WriteString(strings.Join(values, " "))
			} else {
				b.WriteString(sh.written(part))
			}
		default:
			b.WriteString(sh.written(part))
		}
	}
	return b.String()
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
		switch param.Exp.Op {
		case syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.AssignUnset, syntax.AssignUnsetOrNull:
			if !known {
				values, known = []string{sh.text(param.Exp.Word)}, true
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

func unescape(text string, quoted bool) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var b strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (!quoted || strings.IndexByte("\"\\$`\n", text[i+1]) >= 0) {
			if i++; text[i] == '\n' {
				continue
			}
		}
		b.WriteByte(text[i])
	}
	return b.String()
}
