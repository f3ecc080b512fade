package starter

import (
	"path"
	"strings"
)

// An Example is a [[match]] rule that captures the beginning of the name of a
// file which a folder really has.
type Example struct {
	File string
	// Capture is the dimension that Value, the beginning, is taken for.
	Capture, Value string
	// rest is the pattern after the capture.
	rest string
}

// NewExample returns the rule for a file's name, all but its Capture.
func NewExample(name string) Example {
	ext := path.Ext(name)
	if strings.ContainsAny(ext, `*?[]{}\`) {
		ext = ""
	}
	stem := strings.TrimSuffix(name, ext)
	for _, separator := range [...]string{"__", "_", "-"} {
		if first, _, found := strings.Cut(stem, separator); found && first != "" {
			return Example{File: name, Value: first, rest: separator + "*" + ext}
		}
	}
	return Example{File: name, Value: stem, rest: ext}
}

// Pattern returns the rule's files.
func (e Example) Pattern() string { return "{" + e.Capture + "}" + e.rest }
