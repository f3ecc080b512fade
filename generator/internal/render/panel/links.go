package panel

import (
	"benchsite/generator/internal/model/run"
)

// Links say where a page finds a run and the diff of two.
type Links struct {
	Run  func(*run.Run) string
	Diff func(a, b *run.Run) string
}
