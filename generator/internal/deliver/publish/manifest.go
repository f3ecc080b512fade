package publish

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// ManifestName is the file, at the root of a published site, that lists what
// was published.
const ManifestName = ".benchsite-published.json"

// manifestSchema changes only when an older release would misread the file.
const manifestSchema = 1

// maxManifestSize leaves room for about a million files.
const maxManifestSize = 64 << 20

var errDamagedManifest = errors.New("damaged manifest")

// A manifest is a set of paths that publishes wrote.
type manifest map[string]bool

type manifestFile struct {
	Schema int      `json:"schema"`
	Files  []string `json:"files"`
}

// parseManifest drops the paths that no publish could have written.
func parseManifest(data []byte) (manifest, error) {
	var stored manifestFile
	err := json.Unmarshal(data, &stored) // Sets Schema even if "files" has another shape.
	if stored.Schema > manifestSchema {
		return nil, fmt.Errorf("%s has schema %d, which a newer benchsite wrote; upgrade benchsite", ManifestName, stored.Schema)
	}
	if err != nil || stored.Schema != manifestSchema {
		return nil, errDamagedManifest
	}
	m := manifest{}
	for _, path := range stored.Files {
		if publishable(path) {
			m[path] = true
		}
	}
	return m, nil
}

// encode writes a path a line, which keeps a branch's diffs small.
func (m manifest) encode() []byte {
	// Strings and integers always encode.
	data, _ := json.MarshalIndent(manifestFile{manifestSchema, slices.Sorted(maps.Keys(m))}, "", " ")
	return append(data, '\n')
}

// publishable reports whether path names a file inside a site on every target.
func publishable(path string) bool {
	if !fs.ValidPath(path) || path == "." || path == ManifestName {
		return false
	}
	for part := range strings.SplitSeq(path, "/") {
		if strings.EqualFold(part, ".git") {
			return false
		}
	}
	return !strings.ContainsFunc(path, func(r rune) bool { return r == '\\' || unicode.IsControl(r) })
}
