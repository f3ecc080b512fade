package metadata

import (
	"maps"
	"slices"
	"strings"

	"benchsite/generator/internal/base/diag"
)

// noteGaps notes the placeholders in the text of a key, and reports whether it has any.
func (r *Rule) noteGaps(key, text string) (found bool) {
	Expand(text, func(gap string) string {
		name, optional := strings.CutSuffix(gap, "?")
		r.noteGap(key, name, !optional)
		found = true
		return ""
	})
	return found
}

func (r *Rule) noteGap(key, name string, needed bool) {
	r.keysOf[name], r.needed[name] = append(r.keysOf[name], key), r.needed[name] || needed
}

// gapsIn returns the placeholders of the keys that pass a test, sorted.
func (r *Rule) gapsIn(test func(key string) bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.keysOf)), func(name string) bool { return !slices.ContainsFunc(r.keysOf[name], test) })
}

// gapsUnder returns the placeholders in some keys and in the tables of those names.
func (r *Rule) gapsUnder(keys ...string) []string {
	return r.gapsIn(func(key string) bool {
		top, _, _ := strings.Cut(key, ".")
		return slices.Contains(keys, key) || slices.Contains(keys, top)
	})
}

// isColumn reports whether only a record can fill a gap.
func (r *Rule) isColumn(name string) bool {
	return !slices.Contains(r.captures, name) && !r.isLookedUp(name)
}

// Uses reports whether the rule has a placeholder.
func (r *Rule) Uses(name string) bool { return r.keysOf[name] != nil }

// ProblemAt returns a problem at the first key that has a placeholder, or else at the rule.
func (r *Rule) ProblemAt(name, what, cure string) *diag.Problem {
	if !r.Uses(name) {
		return r.Table.Problem("", what, cure)
	}
	return r.Table.Problem(slices.Min(r.keysOf[name]), what, cure)
}
