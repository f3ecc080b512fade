package starter

import (
	"path"
	"strings"
)

// An Example is a [[match]] rule that captures a part of the path of a file
// which a folder really has.
type Example struct {
	File string
	// Capture is the dimension that Value, the part, is taken for.
	Capture, Value string
	// rest is the pattern after the capture.
	rest string
}

// Examples returns the rules that fit a file's path, all but their Capture: for
// its top folder, the beginning of its name, and its whole name. The last is
// offered only if the file is a whole run, as it would split one of several files.
func Examples(file string, wholeRun bool) []Example {
	var all []Example
	if folder, _, nested := strings.Cut(file, "/"); nested {
		all = append(all, Example{File: file, Value: folder, rest: "/**"})
	}
	ext := path.Ext(file)
	if strings.ContainsAny(ext, `*?[]{}\`) {
		ext = ""
	}
	stem := strings.TrimSuffix(path.Base(file), ext)
	for _, separator := range [...]string{"__", "_", "-"} {
		if first, _, found := strings.Cut(stem, separator); found && first != "" {
			all = append(all, Example{File: file, Value: first, rest: separator + "*" + ext})
			break
		}
	}
	if wholeRun || len(all) == 0 {
		all = append(all, Example{File: file, Value: stem, rest: ext})
	}
	return all
}

// EndsAtHyphen reports whether the capture stops at the name's first hyphen.
func (e Example) EndsAtHyphen() bool { return strings.HasPrefix(e.rest, "-") }

// Pattern returns the rule's files.
func (e Example) Pattern() string { return "{" + e.Capture + "}" + e.rest }
