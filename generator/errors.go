package generator

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"benchsite/generator/internal/model/units"
)

// Errors that callers can tell apart with [errors.Is]. Any other error means
// that the command failed.
var (
	// ErrUsage means that an option is wrong, or that they make no sense together.
	ErrUsage = errors.New("wrong usage")
	// ErrGate means that the command worked and its answer is no: there is a
	// regression, or no setup meets the load.
	ErrGate = errors.New("a gate said no")
)

// kindError is one of the errors above with a message of its own.
type kindError struct {
	kind    error
	message string
}

func (e *kindError) Error() string { return e.message }
func (e *kindError) Unwrap() error { return e.kind }

func usagef(format string, args ...any) error {
	return &kindError{ErrUsage, fmt.Sprintf(format, args...)}
}

func gatef(format string, args ...any) error {
	return &kindError{ErrGate, fmt.Sprintf(format, args...)}
}

// listChoices returns lines with which a message can end.
func listChoices(choices []string) string {
	const most = 50
	list := "\n  " + strings.Join(choices[:min(most, len(choices))], "\n  ")
	if len(choices) > most {
		list += "\n  and " + units.Int(len(choices)-most) + " more"
	}
	return list
}

func cannotWrite(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // It may name a temporary file.
	}
	return fmt.Errorf("cannot write %s: %w; choose another path, or make this one writable", path, err)
}
