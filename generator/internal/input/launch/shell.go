package launch

import (
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"benchsite/generator/internal/input/engines"
)

// Limits that keep a hostile text from costing more than its size.
const (
	maxShells   = 4    // "bash -c" within "bash -c"
	maxOpenings = 1000 // brackets and blocks, on which the parser recurses
	maxCalls    = 500
	maxExpanded = 1 << 20
)

// A shell follows the variables of a script without running any of it.
type shell struct {
	source   string
	vars     map[string][]string
	exported map[string]string
	depth    int
	// budget is how many more bytes variables may expand to.
	budget int
	calls  []invocation
	// passedOn are the calls of the scripts that it writes, or gives to another machine.
	passedOn []invocation
	// assigned has every value of a variable, even of one that no program sees.
	assigned []variable
	// assigning is set while the value of a variable is expanded.
	assigning bool
}

// shellCalls returns the programs that a script would start.
func shellCalls(text string, env map[string]string, depth int) []invocation {
	if depth > maxShells || tooNested(text) {
		return nil
	}
	text = mend(text)
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		return looseCalls(text)
	}
	sh := &shell{source: text, vars: map[string][]string{}, exported: map[string]string{}, depth: depth, budget: maxExpanded}
	for name, value := range env {
		sh.vars[name], sh.exported[name] = []string{value}, value
	}
	syntax.Walk(file, sh.visit)
	if !slices.ContainsFunc(sh.calls, func(c invocation) bool { return c.startsEngine() && c.evidence() > named }) { // Beside a server, such a text may be an example.
		sh.calls = append(sh.calls, sh.passedOn...)
	}
	if len(sh.assigned) > 0 {
		return append(sh.calls, invocation{assigned: sh.assigned})
	}
	return sh.calls
}

func tooNested(text string) bool {
	n := 0
	for _, opening := range []string{"(", "{", "[", "then", "do", "case"} {
		n += strings.Count(text, opening)
	}
	return n > maxOpenings
}

func (sh *shell) visit(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.IfClause:
		sh.branch(node.Cond, node.Then)
		if node.Else != nil {
			sh.visit(node.Else)
		}
		return false
	case *syntax.BinaryCmd:
		if call, ok := node.Y.Cmd.(*syntax.CallExpr); ok && len(call.Args) == 0 && isTest(node.X) {
			sh.branch(nil, []*syntax.Stmt{node.Y})
			return false
		}
	case *syntax.CaseItem:
		sh.branch(nil, node.Stmts)
		return false
	case *syntax.WordIter:
		delete(sh.vars, node.Name.Value)
	case *syntax.DeclClause:
		for _, assign := range node.Args {
			sh.assign(assign, node.Variant.Value == "export")
		}
	case *syntax.Stmt:
		if call, ok := node.Cmd.(*syntax.CallExpr); ok {
			sh.call(call, node.Redirs)
		}
	}
	return len(sh.calls) < maxCalls
}

// isTest reports whether a statement is there to decide on the next, as "cd DIR" is not.
func isTest(stmt *syntax.Stmt) bool {
	switch cmd := stmt.Cmd.(type) {
	case *syntax.CallExpr:
		return len(cmd.Args) > 0 && !slices.Contains([]string{"cd", "source", "."}, cmd.Args[0].Lit())
	case *syntax.TestClause, *syntax.ArithmCmd:
		return true
	}
	return false
}

// branch visits statements that may not run, so what they assign is unknown
// after them. Of a list that they only add to, the start stays known.
func (sh *shell) branch(condition, body []*syntax.Stmt) {
	before := maps.Clone(sh.vars)
	for _, stmt := range slices.Concat(condition, body) {
		syntax.Walk(stmt, sh.visit)
	}
	for name, value := range sh.vars {
		if !slices.Equal(value, before[name]) {
			if start, ok := before[name]; ok && extends(value, start) {
				sh.vars[name] = openEnded(start, "$"+name+engines.Ellipsis)
			} else {
				delete(sh.vars, name)
			}
			if _, ok := sh.exported[name]; ok {
				sh.exported[name] = "$" + name
			}
		}
	}
}

// extends reports whether a variable has gained words at its end and lost none.
func extends(value, start []string) bool {
	if len(value) == 1 && len(start) == 1 {
		return start[0] != "" && strings.HasPrefix(value[0], strings.TrimSuffix(start[0], " ")+" ")
	}
	return len(value) > len(start) && slices.Equal(value[:len(start)], start)
}

// openEnded returns a list of arguments, or a text of them, with a mark at its end.
func openEnded(start []string, mark string) []string {
	switch {
	case len(start) > 0 && strings.HasSuffix(start[len(start)-1], mark):
		return start
	case len(start) == 1 && strings.Contains(start[0], " "):
		return []string{start[0] + " " + mark}
	}
	return append(slices.Clip(start), mark)
}

func (sh *shell) assign(a *syntax.Assign, export bool) {
	if a.Name == nil || len(sh.vars) > maxCalls {
		return
	}
	name := a.Name.Value
	sh.assigning = true
	defer func() { sh.assigning = false }()
	switch {
	case a.Array != nil:
		var items []string
		if a.Append {
			items = slices.Clone(sh.vars[name])
		}
		for _, element := range a.Array.Elems {
			items = append(items, sh.fields(element.Value)...)
		}
		sh.vars[name] = items
	case a.Append:
		sh.vars[name] = []string{strings.Join(sh.vars[name], " ") + sh.text(a.Value)}
	case !a.Naked:
		sh.vars[name] = []string{sh.text(a.Value)}
	}
	for _, value := range sh.vars[name] {
		sh.assigned = append(sh.assigned, variable{name, value})
	}
	if _, already := sh.exported[name]; (export || already) && len(sh.vars[name]) == 1 {
		sh.exported[name] = sh.vars[name][0]
	}
}

func (sh *shell) call(node *syntax.CallExpr, redirects []*syntax.Redirect) {
	if len(node.Args) == 0 {
		for _, assign := range node.Assigns {
			sh.assign(assign, false)
		}
		return
	}
	call := invocation{env: maps.Clone(sh.exported)}
	for _, assign := range node.Assigns {
		call.env[assign.Name.Value] = sh.text(assign.Value)
	}
	for _, word := range node.Args {
		call.args = append(call.args, sh.fields(word)...)
	}
	if len(call.args) > 0 && call.args[0] == "unset" {
		for _, name := range call.args[1:] {
			delete(sh.vars, name)
			delete(sh.exported, name)
		}
	}
	input, writes := sh.input(redirects)
	switch {
	case input == "":
	case call.names(shells...):
		call.args = append(call.args, "-c", input)
	case call.names("ssh", "sbatch", "tee") || writes && call.names("cat"):
		sh.passedOn = append(sh.passedOn, shellCalls(input, nil, sh.depth+1)...)
	}
	sh.calls = append(sh.calls, unwrap(call, sh.depth)...)
}

// input returns a command's here-document, and whether its output goes to a file.
func (sh *shell) input(redirects []*syntax.Redirect) (text string, writes bool) {
	for _, r := range redirects {
		if r.Hdoc != nil {
			text = sh.join(r.Hdoc.Parts, quotedEscape)
		} else if r.Op == syntax.WordHdoc {
			text = sh.text(r.Word)
		}
		writes = writes || r.Op == syntax.RdrOut || r.Op == syntax.AppOut
	}
	return text, writes
}

// names reports whether any word of a call is one of the programs.
func (call invocation) names(programs ...string) bool {
	return slices.ContainsFunc(call.args, func(arg string) bool { return slices.Contains(programs, engines.Program(arg)) })
}
