package generator

import (
	"io"
	"os"

	"golang.org/x/term"
)

// Streams says where a command writes. A nil writer discards.
type Streams struct {
	Stdout io.Writer // results
	Stderr io.Writer // warnings and progress
}

func (s Streams) stdout() io.Writer { return orDiscard(s.Stdout) }
func (s Streams) stderr() io.Writer { return orDiscard(s.Stderr) }

func orDiscard(w io.Writer) io.Writer {
	if w == nil {
		return io.Discard
	}
	return w
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}
