package engines

import (
	"regexp"
	"strings"
)

// Ellipsis follows the name of a variable to which a script may have added arguments.
const Ellipsis = "…"

// IsOpen reports whether an argument is a variable whose value is not known.
func IsOpen(arg string) bool {
	return strings.HasPrefix(arg, "$") && (!strings.Contains(arg, "/") || strings.Contains(arg, ":+"))
}

var listLike = regexp.MustCompile(`(?i)^\$\{?(\w*(args?|flags?|opts?|options|params|extra|mounts)\b|\w+(\[[@*]\]|:?\+|` + Ellipsis + `))`)

// IsOpenList reports whether an unknown variable stands for arguments, not for one value.
func IsOpenList(arg string) bool { return IsOpen(arg) && listLike.MatchString(arg) }

// ownFolder matches the ways to write one's home or working folder at the start of a path.
var ownFolder = regexp.MustCompile(`^(?:\$\{?(?:HOME|PWD)\}?|\$\(pwd\)|%USERPROFILE%)[/\\]`)

// IsUndecided reports whether a value depends on something that the launch does
// not say. One's home and working folder are taken to stay the same.
func IsUndecided(value string) bool {
	return value == "..." || value == "…" || strings.ContainsAny(value, "${<%`") && Undecided.MatchString(ownFolder.ReplaceAllString(value, ""))
}
