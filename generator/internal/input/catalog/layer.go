package catalog

import (
	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/input/launch"
	"benchsite/generator/internal/input/mask"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A metadataRef is a metadata file where the walk found it, or one of its rules
// with the gaps filled.
type metadataRef struct {
	path string
	dir  string // like folder.rel; ".." above the results
	// below is the way down to the results from a file above them.
	below string
	// used is set once the file is known to describe a result.
	used bool
	link bool
	// incomplete is set on a run.toml when one of its result files is broken.
	incomplete bool
	// script is the launch command, from the file itself or its launch.file.
	script script
	// match is set for a rule.
	match *match
	*metadata
}

// A script is a launch command, masked, with what it says.
type script struct {
	path string // empty for a command in the metadata file itself
	text string
	// excerpt is what is published of a file, and leftOut counts its other lines.
	excerpt  string
	leftOut  int
	command  launch.Command
	masked   []mask.Finding
	problems []*diag.Problem
}

// launchOf returns the launch command that layers state, and the arguments that
// its own layer and the stronger ones add to it. Dir is where the command stands.
func launchOf(layers []*metadataRef) (command script, args, dir string) {
	for _, layer := range layers {
		if layer.args+layer.script.text == "" {
			continue
		}
		args, dir = strings.TrimSpace(layer.args+" "+args), filepath.Dir(layer.path)
		if layer.script.text != "" {
			return layer.script, args, dir
		}
	}
	return script{}, args, dir
}

func (m *metadataRef) broken() bool {
	return slices.ContainsFunc(m.problems, diag.IsError) || len(m.script.problems) > 0
}

// seen returns a path under the results as it is spelled from the metadata file.
func (m *metadataRef) seen(rel string) string {
	if m.dir != "" && m.dir != ".." {
		return rel[len(m.dir)+1:]
	}
	return path.Join(m.below, rel)
}

// isOwn reports whether a layer is a NAME.toml or a run.toml, which speak of one run.
func (m *metadataRef) isOwn() bool { return m.match == nil && filepath.Base(m.path) != defaultsName }

// says reports whether the strongest layer that has a switch turns it on.
func says(layers []*metadataRef, key func(*metadata) *bool) bool {
	for _, layer := range layers {
		if on := key(layer.metadata); on != nil {
			return *on
		}
	}
	return false
}
