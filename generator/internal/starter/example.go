package starter

import (
	"path"
	"strings"
)

// An Example is a [[match]] rule for a file that a folder really has.
type Example struct {
	File, Pattern string
	// Capture is the name of the pattern's first part, and Value what File has there.
	Capture, Value string
}

// NewExample makes a rule that captures the beginning of a file's name. Meaning
// returns the dimension that a part of a name is a value of, or "".
func NewExample(file string, meaning func(part string) string) Example {
	name := path.Base(file)
	ext := path.Ext(name)
	if strings.ContainsAny(ext, `*?[]{}\"`) {
		ext = ""
	}
	e := Example{File: name, Value: strings.TrimSuffix(name, ext)}
	rest := ""
	for _, separator := range [...]string{"__", "_", "-"} {
		if first, _, found := strings.Cut(e.Value, separator); found && first != "" {
			e.Value, rest = first, separator+"*"
			break
		}
	}
	if e.Capture = meaning(e.Value); e.Capture == "" {
		e.Capture = "label"
	}
	e.Pattern = "{" + e.Capture + "}" + rest + ext
	return e
}
