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

// said returns the parts that are not empty.
func said(parts ...string) []string {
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
