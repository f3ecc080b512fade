package scan

import (
	"bytes"

	"benchsite/generator/internal/input/formats/pasted"
)

// findBuilds gives each table its build line. llama-bench prints it below, and
// people move it above.
func findBuilds(tables []*foundTable) {
	if len(tables) == 0 {
		return
	}
	above := pasted.BuildLine.Match(tables[0].Before) && !pasted.BuildLine.Match(tables[len(tables)-1].After)
	var last []byte
	for i, t := range tables {
		before, after := t.Before, t.After
		if i > 0 && !above {
			_, before = cutAtHeading(before)
		}
		if i+1 < len(tables) {
			after, _ = cutAtHeading(after)
		}
		if !above {
			t.Build, last = pasted.BuildLine.Find(after), nil
		}
		if all := pasted.BuildLine.FindAll(before, -1); all != nil {
			last = all[len(all)-1]
		}
		if t.Build == nil {
			t.Build = last
		}
	}
}

// cutAtHeading divides a text at its first heading or label.
func cutAtHeading(text []byte) (before, after []byte) {
	for offset, line := range pasted.Lines(text) {
		if bytes.HasPrefix(line, []byte("#")) || bytes.HasPrefix(line, []byte("**")) || pasted.ContainsAny(line, "<summary") || bytes.HasSuffix(line, []byte(":")) {
			return text[:offset], text[offset:]
		}
	}
	return text, nil
}
