package words

import (
	"slices"
	"strings"

	"benchsite/generator/internal/units"
)

// And writes a list as "a, b and c".
func And(list []string) string {
	last := len(list) - 1
	if last < 1 {
		return strings.Join(list, "")
	}
	return strings.Join(list[:last], ", ") + " and " + list[last]
}

// nonEmpty returns the parts that are not empty.
func nonEmpty(parts ...string) []string {
	return slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" })
}

// firstFew joins the first few of a list and counts the rest.
func firstFew(list []string) string {
	const most = 4
	if len(list) > most {
		return strings.Join(list[:most-1], " / ") + " and " + units.Int(len(list)-most+1) + " more"
	}
	return strings.Join(list, " / ")
}

// fewOf lists the first few of some items, and counts the rest.
func fewOf[T any](items []T, name func(T) string) string {
	const most = 4
	var names []string
	for _, item := range items[:min(len(items), most)] {
		names = append(names, name(item))
	}
	if len(items) > most {
		names = append(names, units.Int(len(items)-most)+" more")
	}
	return And(names)
}
