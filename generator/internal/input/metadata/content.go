package metadata

import (
	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/input/launch"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/model/run"
)

// The metadata files that are not named after a result.
const (
	RunFile      = "run.toml"
	DefaultsFile = "defaults.toml"
)

// Content is what a person stated in one TOML file, or in a rule for some files.
type Content struct {
	// Stated holds the facts, masked.
	Stated             run.Run
	cells              CellFacts
	figures            map[string]float64 // the owner's own, for each cell
	Draft, Merge, Read *bool
	Whole              *bool
	Exclude            []string
	LaunchFile, Args   string
	Command            launch.Command
	StatesSetup        bool
	Rules              []*Rule
	Masked             []mask.Finding
	Problems           []*diag.Problem
	// At places the problems of keys that turn out wrong later.
	At placer
}
