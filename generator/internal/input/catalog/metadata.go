package catalog

import (
	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/input/launch"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/model/run"
)

// The metadata files that are not named after a result.
const (
	runName      = "run.toml"
	defaultsName = "defaults.toml"
)

// metadata is what a person stated in one TOML file, or in a rule for some files.
type metadata struct {
	// stated holds the facts, masked.
	stated             run.Run
	cells              cellFacts
	draft, merge, read *bool
	whole              *bool
	exclude            []string
	launchFile, args   string
	command            launch.Command
	statesSetup        bool
	rules              []*rule
	masked             []mask.Finding
	problems           []*diag.Problem
	// at places the problems of keys that turn out wrong later.
	at placer
}
