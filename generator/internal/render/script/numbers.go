package script

import (
	"benchsite/generator/internal/model/run"
)

// Numbers are written at one go, which costs a third of writing each by itself.
type Numbers []run.Number

// MarshalJSON writes null for a missing number.
func (list Numbers) MarshalJSON() ([]byte, error) {
	out := append(make([]byte, 0, 16*len(list)), '[')
	for i, n := range list {
		if i > 0 {
			out = append(out, ',')
		}
		out = n.AppendJSON(out)
	}
	return append(out, ']'), nil
}
