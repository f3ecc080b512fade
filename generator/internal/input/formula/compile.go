package formula

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/tomlfile"
	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/run"
)

// maxLength bounds the work of parsing a formula and of working it out.
const maxLength = 1000

const arithmetic = "a formula has numbers, names, + - * / ^, parentheses, min(a, b) and max(a, b)"

// A term is a formula or a part of one. It is missing if any of its inputs is.
type term func(*run.Run, *run.Measurement) run.Number

var operations = map[string]func(a, b float64) float64{
	"+": func(a, b float64) float64 { return a + b },
	"-": func(a, b float64) float64 { return a - b },
	"*": func(a, b float64) float64 { return a * b },
	"/": func(a, b float64) float64 { return a / b },
	"^": math.Pow, "**": math.Pow, "min": math.Min, "max": math.Max,
}

// A compiler turns the arithmetic in expr's syntax tree into a term, and refuses all else.
type compiler struct {
	config.Metric
	names map[string]term
	// partial makes an unknown name a warning, as a run that was not read may have it.
	partial bool
	problem *diag.Problem
}

func (c *compiler) compile() term {
	if len(c.Formula) > maxLength {
		return c.fail(0, fmt.Sprintf("is longer than %d characters", maxLength), "make a part of it a metric of its own")
	}
	tree, err := parser.Parse(c.Formula)
	if syntax, ok := errors.AsType[*file.Error](err); ok {
		return c.fail(syntax.From, "cannot be read: "+syntax.Message, arithmetic)
	} else if err != nil {
		return c.fail(0, "cannot be read", arithmetic)
	}
	return c.term(tree.Node)
}

func (c *compiler) term(node ast.Node) term {
	switch n := node.(type) {
	case *ast.IntegerNode:
		return constant(float64(n.Value))
	case *ast.FloatNode:
		return constant(n.Value)
	case *ast.IdentifierNode:
		return c.name(n.Value, n)
	case *ast.MemberNode:
		if of, ok := n.Node.(*ast.IdentifierNode); ok {
			return c.name(n.String(), of)
		}
	case *ast.UnaryNode:
		if n.Operator == "-" || n.Operator == "+" {
			return combine(operations[n.Operator], constant(0), c.term(n.Node))
		}
	case *ast.BinaryNode:
		if operate, ok := operations[n.Operator]; ok {
			return combine(operate, c.term(n.Left), c.term(n.Right))
		}
	case *ast.BuiltinNode:
		if operate, ok := operations[n.Name]; ok && len(n.Arguments) == 2 {
			return combine(operate, c.term(n.Arguments[0]), c.term(n.Arguments[1]))
		}
	}
	return c.fail(node.Location().From, "is not arithmetic", arithmetic)
}

func (c *compiler) name(name string, at ast.Node) term {
	if t, ok := c.names[identifier(name)]; ok {
		return t
	}
	names := slices.Sorted(maps.Keys(c.names))
	near := tomlfile.Nearest(name, names)
	names = slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, prefillPrefix) })
	cure := "the names are " + strings.Join(names, ", ") + ", and " + prefillPrefix + "METRIC"
	if near != "" {
		cure = fmt.Sprintf("did you mean %q? T%s", near, cure[1:])
	}
	missing := c.fail(at.Location().From, fmt.Sprintf("has the unknown name %q", name), cure)
	c.problem.Warning = c.partial
	return missing
}

// fail notes a problem at a character of the formula, and returns a term that is always missing.
func (c *compiler) fail(offset int, what, cure string) term {
	p, text := c.FormulaAt, []rune(c.Formula)
	for _, char := range text[:min(offset, len(text))] {
		if p.Col++; char == '\n' {
			p.Line, p.Col = p.Line+1, 1
		}
	}
	p.What, p.Cure = "the formula of "+c.Name+" "+what, cure
	c.problem = &p
	return constant(math.NaN())
}

func constant(v float64) term {
	return func(*run.Run, *run.Measurement) run.Number { return run.Of(v) }
}

func combine(operate func(a, b float64) float64, left, right term) term {
	return func(r *run.Run, cell *run.Measurement) run.Number {
		a, hasA := left(r, cell).Get()
		b, hasB := right(r, cell).Get()
		if !hasA || !hasB {
			return run.Number{}
		}
		return run.Of(operate(a, b))
	}
}
