package describe

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
)

// guesses returns the layout's rules, the boldest first.
func (l *layout) guesses() []string {
	if !slices.ContainsFunc(l.columns, func(c *column) bool { return c.role > ignored }) {
		return nil
	}
	// A file with several setups has told them apart itself.
	merge := all(l.files, func(f *file) bool { return len(f.runs) == 1 })
	return lists.AppendNew(nil, l.rules(merge, true), l.rules(merge, false), l.rules(false, true), l.rules(false, false))
}

func (l *layout) rules(merge, workloads bool) string {
	var b, switches strings.Builder
	fmt.Fprintf(&b, "\n# For files such as %q.\n[[match]]\n%s\n", l.files[0].path, l.pattern(nil, workloads))
	if merge {
		b.WriteString("merge = true\n")
	}
	for _, c := range l.columns {
		if c.setting != "" {
			fmt.Fprintf(&b, "settings.%s = \"{%s}\"\n", c.setting, c.name)
		}
		if c.role == switched {
			fmt.Fprintf(&b, "settings.%s = \"no\"\n", c.name)
			fmt.Fprintf(&switches, "\n[[match]]\n%s\nsettings.%s = \"yes\"\n", l.pattern(c, false), c.name)
		}
	}
	return b.String() + switches.String()
}

// plain is a part of a path that means itself in a pattern and in TOML.
var plain = regexp.MustCompile(`^[\pL\d_.+=/ -]*$`)

// pattern returns the line by which a rule chooses files: files where that can
// say it, and else regex. With a word, it chooses just the files that have it.
func (l *layout) pattern(word *column, workloads bool) string {
	if word != nil && plain.MatchString(word.distinct()[0]) {
		return fmt.Sprintf(`files = "/%s*%s%s{%[2]s*,.*}"`, strings.Repeat("*/", l.folders), l.separator, word.distinct()[0])
	}
	var glob, expr string
	simple, named := true, !workloads
	for at, c := range l.columns {
		lead := l.separator
		if at <= l.folders {
			lead = "/"[:min(at, 1)]
		}
		g, e := "*", "[^/]+?"
		switch {
		case c.role == fixed || c.role == switched:
			g = strings.Join(c.distinct(), "")
			e = regexp.QuoteMeta(g)
			simple = simple && plain.MatchString(g)
		case c.role == captured:
			g = c.prefix + "{" + c.name + "}" + c.suffix
			e = regexp.QuoteMeta(c.prefix) + "(?<" + c.name + ">[^/]+?)" + regexp.QuoteMeta(c.suffix)
		case c.role == workload && !named:
			e, simple = l.workloadPattern(at), false
			named = strings.HasSuffix(e, ")") || strings.HasSuffix(e, ")?")
		case c.optional:
			e = strings.ReplaceAll(regexp.QuoteMeta(shape(c.distinct()[0])), "#", `[\d.]+`)
		}
		if e = lead + e; c.optional && c != word {
			e, simple = "(?:"+e+")?", false
		}
		glob, expr = glob+lead+g, expr+e
	}
	if slices.ContainsFunc(l.files, func(f *file) bool { return strings.Contains(f.path, l.separator+".") }) {
		expr, simple = expr+"(?:"+l.separator+")?", false
	}
	extensions := lists.AppendNew(nil, lists.Mapped(l.files, func(f *file) string { return path.Ext(f.path) })...)
	if simple && len(extensions) == 1 && plain.MatchString(extensions[0]) {
		return fmt.Sprintf("files = %q", "/"+glob+extensions[0])
	}
	return "regex = '^" + strings.ReplaceAll(expr, "'", `\x27`) + `\.\w+$'`
}

var ordinal = regexp.MustCompile(`^\d+[-_]\pL`)

// workloadPattern returns a column's share of the capture, which spans neighbours
// such as "in1024-out128". It leaves out a number that orders the files, and a load.
func (l *layout) workloadPattern(at int) string {
	c, expr := l.columns[at], "[^/]+?"
	if at == 0 || l.columns[at-1].role != workload {
		expr = "(?<workload>" + expr
		if all(c.values, ordinal.MatchString) {
			expr = `\d+[-_]` + expr
		}
	}
	if at+1 < len(l.columns) && l.columns[at+1].role == workload {
		return expr
	}
	for i, value := range c.values {
		if measured(l.files[i], value[strings.LastIndexAny(value, "-_")+1:], loadOf) {
			return expr + `)(?:[-_][\d.]+)?`
		}
	}
	return expr + ")"
}
