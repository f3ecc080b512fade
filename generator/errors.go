package generator

import (
	"errors"
	"fmt"
)

// Errors that callers can tell apart with [errors.Is]. Any other error means
// that the command failed.
var (
	// ErrUsage means that the options make no sense together.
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
