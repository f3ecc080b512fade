package catalog

import (
	"context"
	"errors"
	"path"
	"path/filepath"
	"slices"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/tomlfile"
	"benchsite/generator/internal/input/launch"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/model/run"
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

func (m *metadataRef) broken() bool {
	return slices.ContainsFunc(m.problems, isError) || len(m.script.problems) > 0
}

func (l *loader) readMetadata(ctx context.Context) error {
	return parallel(ctx, len(l.metadata), func(i int, buf *[]byte) {
		ref := l.metadata[i]
		ref.metadata = l.readTOML(ref, buf)
		ref.script = l.readScript(ref, buf)
	})
}

func (l *loader) readTOML(ref *metadataRef, buf *[]byte) *metadata {
	if ref.link {
		if _, problem := l.resolve(ref.path); problem != nil {
			return &metadata{problems: []*diag.Problem{problem}}
		}
	}
	m, err := parseFile(l.Cache, cacheKey{ref.path, "metadata"}, tomlfile.MaxSize, buf, func(data []byte) *metadata {
		return parseMetadata(l.privacy, ref.path, data)
	})
	if errors.Is(err, errTooLarge) || errors.Is(err, errBinary) {
		return &metadata{problems: []*diag.Problem{{File: ref.path, What: "this is not a text file of at most 1 MiB", Cure: "check that it is the file you meant"}}}
	}
	if err != nil {
		return &metadata{problems: []*diag.Problem{unreadable(ref.path, err)}}
	}
	return m
}

// seen returns a path under the results as it is spelled from the metadata file.
func (m *metadataRef) seen(rel string) string {
	if m.dir != "" && m.dir != ".." {
		return rel[len(m.dir)+1:]
	}
	return path.Join(m.below, rel)
}

// says reports whether the strongest layer that has a switch turns it on.
func says(layers []*metadataRef, key func(*metadata) *bool) bool {
	for _, layer := range layers {
		if on := key(layer.metadata); on != nil {
			return *on
		}
	}
	return false
}

// isOwn reports whether a layer is a NAME.toml or a run.toml, which speak of one run.
func (m *metadataRef) isOwn() bool { return m.match == nil && filepath.Base(m.path) != defaultsName }
