package diag

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Problem is a fault in a file. As an error it reads
// "file:line:col: what is wrong; how to fix it".
type Problem struct {
	File      string
	Line, Col int // from 1; 0 when unknown
	What      string
	Cure      string
	// Warning is set when nothing was left out because of the problem.
	Warning bool
}

func (p *Problem) Error() string {
	var b strings.Builder
	b.WriteString(p.File)
	if p.Line > 0 {
		b.WriteString(":" + strconv.Itoa(p.Line))
		if p.Col > 0 {
			b.WriteString(":" + strconv.Itoa(p.Col))
		}
	}
	if b.Len() > 0 {
		b.WriteString(": ")
	}
	if p.Warning {
		b.WriteString("warning: ")
	}
	b.WriteString(p.What)
	if p.Cure != "" {
		b.WriteString("; " + p.Cure)
	}
	return b.String()
}

// Position returns the line and the column, in characters, of a byte offset.
func Position(text []byte, offset int) (line, col int) {
	before := text[:max(0, min(offset, len(text)))]
	lineStart := bytes.LastIndexByte(before, '\n') + 1
	return bytes.Count(before, []byte("\n")) + 1, utf8.RuneCount(before[lineStart:]) + 1
}

// IsError reports whether a problem is more than a warning.
func IsError(p *Problem) bool { return !p.Warning }

// AsWarning makes a problem a warning, and returns it.
func AsWarning(p *Problem) *Problem {
	p.Warning = true
	return p
}
