package metadata

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/input/launch"
	"benchsite/generator/internal/input/mask"
)

// A Layer is a metadata file where the walk found it, or one of its rules
// with the gaps filled.
type Layer struct {
	Path string
	Dir  string // under the results, with slashes; ".." above them
	// Below is the way down to the results from a file above them.
	Below string
	// Used is set once the file is known to describe a result.
	Used bool
	Link bool
	// Incomplete is set on a run.toml when one of its result files is broken.
	Incomplete bool
	// Script is the launch command, from the file itself or its launch.file.
	Script Script
	// Match is set for a rule.
	Match *Match
	*Content
}

// A Script is a launch command, masked, with what it says.
type Script struct {
	Path string // empty for a command in the metadata file itself
	Text string
	// Excerpt is what is published of a file, and LeftOut counts its other lines.
	Excerpt  string
	LeftOut  int
	Command  launch.Command
	Masked   []mask.Finding
	Problems []*diag.Problem
}

// LaunchOf returns the launch command that layers state, and the arguments that
// its own layer and the stronger ones add to it. Dir is where the command stands.
func LaunchOf(layers []*Layer) (command Script, args, dir string) {
	for _, layer := range layers {
		if layer.Args+layer.Script.Text == "" {
			continue
		}
		args, dir = strings.TrimSpace(layer.Args+" "+args), filepath.Dir(layer.Path)
		if layer.Script.Text != "" {
			return layer.Script, args, dir
		}
	}
	return Script{}, args, dir
}

// Broken reports whether the layer or its launch has an error.
func (m *Layer) Broken() bool {
	return slices.ContainsFunc(m.Problems, diag.IsError) || len(m.Script.Problems) > 0 || m.Match != nil && m.Match.Fault != nil && !m.Match.Fault.Warning
}

// Seen returns a path under the results as it is spelled from the metadata file.
func (m *Layer) Seen(rel string) string {
	if m.Dir != "" && m.Dir != ".." {
		return rel[len(m.Dir)+1:]
	}
	return path.Join(m.Below, rel)
}

// IsOwn reports whether a layer is a NAME.toml or a run.toml, which speak of one run.
func (m *Layer) IsOwn() bool { return m.Match == nil && filepath.Base(m.Path) != DefaultsFile }

// Says reports whether the strongest layer that has a switch turns it on.
func Says(layers []*Layer, key func(*Content) *bool) bool {
	for _, layer := range layers {
		if on := key(layer.Content); on != nil {
			return *on
		}
	}
	return false
}
