package catalog

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"benchsite/generator/internal/input/disk"
	"benchsite/generator/internal/input/formats/reader"
)

// The search for results outside the results folder is a courtesy, and a site
// may share its folder with anything, so it stops early.
const (
	strayFolders = 200
	strayFiles   = 100
	strayBytes   = 8 << 20
)

var (
	resultExtensions = []string{".json", ".jsonl", ".csv", ".md", ".log", ".txt", ".gz"}
	notStray         = []string{"node_modules", "vendor", "testdata", "content", "static", "themes", "docs"}
)

// findStrays warns of result files that lie in the site but outside its results.
func (l *loader) findStrays() {
	if !l.whole || l.chosen || l.results == l.site {
		return
	}
	var buf []byte
	warned := map[string]bool{}
	for _, name := range l.strayCandidates() {
		top, _, nested := strings.Cut(disk.Relative(l.site, name), string(filepath.Separator))
		if !nested {
			top = "."
		}
		if warned[top] || !l.readResult(name, nil, &buf).IsFrom(reader.Client, reader.Engine) {
			continue
		}
		warned[top] = true
		l.account(File{Path: name, Fate: Unread, What: "a result outside " + l.results, Cure: "move it there"})
		l.warn(name, "this result lies outside "+l.results+" and is left out, with any others near it",
			fmt.Sprintf("move them there, or pass --results %s, or say results = %q in %s", filepath.Join(l.site, top), top, configName))
	}
}

// strayCandidates lists the files worth a look, the shallowest first.
func (l *loader) strayCandidates() []string {
	var names []string
	budget := int64(strayBytes)
	queue := []string{l.site}
	for i := 0; i < len(queue) && i < strayFolders; i++ {
		entries, _ := os.ReadDir(queue[i]) // What cannot be read is no result of ours.
		if find(entries, builtMarker) != nil {
			continue
		}
		for _, entry := range entries {
			name := filepath.Join(queue[i], entry.Name())
			if entry.Name()[0] == '.' || name == l.results || slices.Contains(notStray, entry.Name()) {
				continue
			}
			if entry.IsDir() {
				queue = append(queue, name)
			} else if size := straySize(entry); size > 0 && size <= budget {
				budget -= size
				if names = append(names, name); len(names) == strayFiles {
					return names
				}
			}
		}
	}
	return names
}

// straySize returns the size of a file that could be a result, or 0.
func straySize(entry fs.DirEntry) int64 {
	name := strings.ToLower(entry.Name())
	if !entry.Type().IsRegular() || strings.HasPrefix(name, "readme") || !slices.Contains(resultExtensions, filepath.Ext(name)) {
		return 0
	}
	info, err := entry.Info()
	if err != nil {
		return 0
	}
	return info.Size()
}
