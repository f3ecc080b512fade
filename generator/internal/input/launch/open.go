package launch

import (
	"regexp"
	"strings"
)

// more follows the name of a variable to which a script may have added arguments.
const more = "…"

// isOpen reports whether an argument is a variable whose value is not known.
func isOpen(arg string) bool {
	return strings.HasPrefix(arg, "$") && (!strings.Contains(arg, "/") || strings.Contains(arg, ":+"))
}

var listLike = regexp.MustCompile(`(?i)^\$\{?(\w*(args?|flags?|opts?|options|params|extra|mounts)\b|\w+(\[[@*]\]|:?\+|` + more + `))`)

// isOpenList reports whether an unknown variable stands for arguments, not for one value.
func isOpenList(arg string) bool { return isOpen(arg) && listLike.MatchString(arg) }

// ownFolder matches the ways to write one's home or working folder at the start of a path.
var ownFolder = regexp.MustCompile(`^(?:\$\{?(?:HOME|PWD)\}?|\$\(pwd\)|%USERPROFILE%)[/\\]`)

// isUndecided reports whether a value depends on something that the launch does
// not say. One's home and working folder are taken to stay the same.
func isUndecided(value string) bool {
	return value == "..." || value == "…" || strings.ContainsAny(value, "${<%`") && undecided.MatchString(ownFolder.ReplaceAllString(value, ""))
}
