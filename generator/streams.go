package generator

import (
	"cmp"
	"io"
	"os"

	"golang.org/x/term"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/deliver/project"
	"benchsite/generator/internal/render/table"
	"benchsite/generator/internal/runner/progress"
)

// Streams says where a command writes. A nil writer discards.
type Streams struct {
	Stdout io.Writer // results
	Stderr io.Writer // warnings and progress
}

func (s Streams) stdout() io.Writer { return cmp.Or(s.Stdout, io.Discard) }
func (s Streams) stderr() io.Writer { return cmp.Or(s.Stderr, io.Discard) }

func (s Streams) report(problems ...*diag.Problem) { project.Report(s.stderr(), problems...) }

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// terminal returns what a text result may use when it goes to the output file,
// or to Stdout for none: no colour and no folding, unless a person is looking.
func (s Streams) terminal(output string) table.Terminal {
	file, ok := s.Stdout.(*os.File)
	if !ok || !isTerminal(file) || output != "" && output != "-" {
		return table.Terminal{}
	}
	width, _, _ := term.GetSize(int(file.Fd())) // 0 sets no limit.
	return table.Terminal{Colour: os.Getenv("NO_COLOR") == "", Width: width}
}

// terminalOf returns nil unless w is a terminal.
func terminalOf(w io.Writer) progress.Terminal {
	file, ok := w.(*os.File)
	if !ok || !isTerminal(w) {
		return nil
	}
	return func() (columns, rows int) {
		columns, rows, _ = term.GetSize(int(file.Fd()))
		return cmp.Or(max(columns, 0), 80), cmp.Or(max(rows, 0), 24)
	}
}
