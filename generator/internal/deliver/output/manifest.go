package output

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"benchsite/generator/internal/base/diag"
)

// manifestHeader is the first line of a manifest. Sorted paths follow, one a line.
const manifestHeader = "benchsite-files 1"

// readManifest learns what earlier builds wrote. Anyone may have edited the
// list, so paths that no build could have written are dropped.
func (u *update) readManifest() error {
	info, err := u.root.Lstat(ManifestName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil && !info.Mode().IsRegular() {
		return u.foreign(ManifestName)
	}
	data, err := u.root.ReadFile(ManifestName)
	if err != nil {
		return u.problem(ManifestName, err)
	}
	u.manifest = string(data)
	// A checkout on Windows may have changed the line ends.
	lines := strings.FieldsFunc(u.manifest, func(r rune) bool { return r == '\n' || r == '\r' })
	if len(lines) == 0 || lines[0] != manifestHeader {
		return &diag.Problem{
			File: u.final(ManifestName), Line: 1,
			What: "this list of built files is damaged, or from a newer benchsite",
			Cure: "delete the old site, or choose another output folder",
		}
	}
	u.owned = make(map[string]bool, len(lines))
	u.ownedFolded = make(map[string]string, len(lines))
	for _, name := range lines[1:] {
		if allowed(name) {
			u.owned[name] = true
			u.ownedFolded[fold(name)] = name
		}
	}
	return nil
}

// writeManifest replaces the manifest, unless it already lists just these paths.
func (u *update) writeManifest(names []string) error {
	lines := slices.Concat([]string{manifestHeader}, names)
	slices.Sort(lines[1:])
	text := strings.Join(lines, "\n") + "\n"
	if text == u.manifest {
		return nil
	}
	if err := u.folders["."].stage(); err != nil {
		return err
	}
	if err := create(u.staged(ManifestName), []byte(text)); err != nil {
		return u.problem(ManifestName, err)
	}
	u.manifest = text
	return u.problem(ManifestName, u.root.Rename(path.Join(stageName, ManifestName), ManifestName))
}
