package catalog

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/input/disk"
	"benchsite/generator/internal/input/formats/own"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/grouping"
	"benchsite/generator/internal/input/metadata"
)

// lookups remembers what rules have looked up, so that each file is found and indexed once.
type lookups struct {
	found  map[search]foundFile
	tables map[indexed]*own.Table
	// lookedUp holds the absolute paths of the files.
	lookedUp map[string]bool
}

type (
	search    struct{ dir, name string }
	foundFile struct{ path, refusal string }
	indexed   struct {
		path string
		by   *metadata.Lookup
	}
)

func newLookups() lookups {
	return lookups{map[search]foundFile{}, map[indexed]*own.Table{}, map[string]bool{}}
}

// isLookedUp reports whether a file is there for lookups, and is no damaged result of a tool.
func (l *loader) isLookedUp(s *grouping.Source) bool {
	return len(l.lookedUp) > 0 && l.lookedUp[disk.Absolute(s.Path)] && (s.Skipped != "" || slices.ContainsFunc(s.Layers, (*metadata.Layer).ReadsRecords))
}

// lookUp gives a rule what it looks up for a result, or for one record of it.
func (l *loader) lookUp(m *metadata.Match, result string) {
	if m.Lookup == nil {
		return
	}
	name := m.LookupFile()
	file := l.findAbove(search{filepath.Dir(result), filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))})
	switch {
	case m.Lookup.ByRecord && m.Fields == nil:
	case file.refusal != "":
		m.Fault = m.Table.Problem("lookup", fmt.Sprintf("lookup: %q %s", name, file.refusal), "name a file inside the site that is not hidden")
	case file.path == "":
		m.Fault = diag.AsWarning(m.Table.Problem("lookup", fmt.Sprintf("lookup: there is no %q beside the result or above it", name), "add it, or narrow the rule's pattern"))
	default:
		if table := l.table(indexed{file.path, m.Lookup}); table.Problem == nil {
			m.LookUp(table, file.path)
		} else {
			p := diag.Problem{File: file.path, Line: table.Problem.Line, Col: table.Problem.Col, What: table.Problem.What}
			m.Fault = m.Table.Problem("lookup", "lookup: "+p.Error(), table.Problem.Cure)
		}
	}
}

// findAbove returns the nearest file of a name, from a folder up to the site's.
func (l *loader) findAbove(s search) foundFile {
	if file, ok := l.found[s]; ok {
		return file
	}
	var file foundFile
	path, dir := filepath.Join(s.dir, s.name), disk.RealPath(s.dir)
	switch exists := disk.Exists(path) && !disk.IsFolder(path); {
	case filepath.IsAbs(s.name) || !l.inside(filepath.Join(dir, s.name)) || exists && !l.inside(disk.RealPath(path)):
		file.refusal = "leads out of the site"
	case exists && disk.IsHidden(disk.Relative(dir, disk.RealPath(path))):
		file.refusal = "is hidden, and hidden files are never published"
	case exists:
		file.path, l.lookedUp[disk.Absolute(path)] = path, true
		l.catalog.Inputs = append(l.catalog.Inputs, path)
	case dir != filepath.Dir(dir) && l.inside(filepath.Dir(dir)) && l.inside(filepath.Join(dir, "..", s.name)):
		file = l.findAbove(search{filepath.Join(s.dir, ".."), s.name})
	}
	l.found[s] = file
	return file
}

func (l *loader) table(key indexed) *own.Table {
	if l.tables[key] == nil {
		kind := fmt.Sprintf("lookup %q %q", key.by.Keys, key.by.Fields)
		table, err := disk.Parse(l.Cache, key.path, kind, pasted.MaxFileSize, new([]byte), func(data []byte) *own.Table {
			return own.ReadTable(key.path, data, key.by.Keys, key.by.Fields)
		})
		if err != nil {
			table = &own.Table{Problem: unreadable(key.path, err)}
		}
		l.tables[key] = table
	}
	return l.tables[key]
}
