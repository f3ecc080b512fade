package catalog

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/tomlfile"
	"benchsite/generator/internal/input/disk"
	"benchsite/generator/internal/input/grouping"
	"benchsite/generator/internal/input/metadata"
)

// A folder is one under the results, with the metadata that reaches it.
type folder struct {
	path string // as the user would spell it
	rel  string // under the results, with slashes; "" for the top
	// run is the nearest run.toml at or above the folder, if any.
	run *metadata.Layer
	// defaults holds the defaults.toml files at or above it, nearest first.
	defaults []*metadata.Layer
}

type walker struct {
	*loader
	// linked holds the folders that were entered through a link.
	linked []string
	// listed holds, by path, the entries of folders that are yet to be entered.
	listed sync.Map
}

func (l *loader) walk(ctx context.Context) error {
	w := &walker{loader: l}
	top := folder{path: l.results, defaults: w.defaultsAbove()}
	if l.Defaults != "" {
		tried := &metadata.Layer{Path: filepath.Join(l.results, metadata.DefaultsFile), Used: true}
		tried.Content = metadata.Parse(l.privacy, tried.Path, []byte(l.Defaults))
		l.metadata, top.defaults = append(l.metadata, tried), slices.Insert(top.defaults, 0, tried)
	}
	return w.enter(ctx, top, l.only)
}

// defaultsAbove finds the defaults.toml files from the results up to the site.
func (w *walker) defaultsAbove() []*metadata.Layer {
	site, results := disk.Absolute(w.site), disk.Absolute(w.results)
	var found []*metadata.Layer
	for dir := results; dir != site; {
		below := ""
		if dir = filepath.Dir(dir); disk.Contains(site, dir) {
			below = filepath.ToSlash(disk.Relative(dir, results))
		} else {
			dir = site
		}
		name := filepath.Join(w.site, disk.Relative(site, dir), metadata.DefaultsFile)
		if info, err := os.Lstat(name); err == nil {
			ref := w.addMetadata(folder{path: filepath.Dir(name), rel: ".."}, fs.FileInfoToDirEntry(info))
			ref.Below = below
			found = append(found, ref)
		}
	}
	return found
}

func (w *walker) addMetadata(f folder, entry fs.DirEntry) *metadata.Layer {
	ref := &metadata.Layer{Path: filepath.Join(f.path, entry.Name()), Dir: f.rel, Used: isReserved(entry.Name())}
	ref.Link = entry.Type()&fs.ModeSymlink != 0
	w.metadata = append(w.metadata, ref)
	return ref
}

// enter walks a folder, or just the path only within it.
func (w *walker) enter(ctx context.Context, f folder, only []string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	entries, err := w.list(f.path)
	switch {
	case err != nil && f.rel == "":
		return unreadable(f.path, err)
	case err != nil:
		// Reading it as a file reports the fault, unless metadata excludes it.
		w.sources = append(w.sources, &grouping.Source{Path: f.path, Rel: f.rel, RunFile: f.run, Defaults: f.defaults})
		return nil
	case find(entries, builtMarker) != nil && len(only) == 0:
		return nil
	}
	if e := find(entries, metadata.DefaultsFile); e != nil {
		f.defaults = append([]*metadata.Layer{w.addMetadata(f, e)}, f.defaults...)
	}
	if e := find(entries, metadata.RunFile); e != nil {
		f.run = w.addMetadata(f, e)
	}
	if len(only) > 0 {
		return w.enterNamed(ctx, f, entries, only)
	}
	return w.enterAll(ctx, f, entries)
}

func (w *walker) list(dir string) ([]fs.DirEntry, error) {
	if entries, ok := w.listed.LoadAndDelete(dir); ok {
		return entries.([]fs.DirEntry), nil
	}
	return os.ReadDir(dir)
}

// listAhead lists the folders among entries side by side, as a site may have thousands.
func (w *walker) listAhead(ctx context.Context, f folder, entries []fs.DirEntry) error {
	folders := slices.DeleteFunc(slices.Clone(entries), func(e fs.DirEntry) bool { return !e.IsDir() || w.ignored(f, e) })
	return disk.Parallel(ctx, len(folders), func(i int, _ *[]byte) {
		dir := filepath.Join(f.path, folders[i].Name())
		if inside, err := os.ReadDir(dir); err == nil { // Entering it reports the error.
			w.listed.Store(dir, inside)
		}
	})
}

// enterNamed follows a path that the user gave, even if it is hidden or a link.
func (w *walker) enterNamed(ctx context.Context, f folder, entries []fs.DirEntry, only []string) error {
	if child := f.child(only[0]); disk.IsFolder(child.path) {
		return w.enter(ctx, child, only[1:])
	}
	w.addSource(f, only[0], entries, map[string]*metadata.Layer{}).Named = true
	return nil
}

func (w *walker) enterAll(ctx context.Context, f folder, entries []fs.DirEntry) error {
	if err := w.listAhead(ctx, f, entries); err != nil {
		return err
	}
	sidecars := map[string]*metadata.Layer{}
	for _, entry := range entries {
		name := entry.Name()
		if w.ignored(f, entry) || isTOML(name) {
			continue
		}
		kind := entry.Type()
		if kind&fs.ModeSymlink != 0 {
			var ok bool
			if kind, ok = w.follow(filepath.Join(f.path, name)); !ok {
				continue
			}
		}
		switch {
		case kind.IsDir():
			if err := w.enter(ctx, f.child(name), nil); err != nil {
				return err
			}
		case kind.IsRegular():
			w.addSource(f, name, entries, sidecars)
		default:
			w.warn(filepath.Join(f.path, name), "not read, as it is a pipe, socket or device", "move it out of the results")
		}
	}
	w.noteUnmatched(f, entries, sidecars)
	return nil
}

func (f folder) child(name string) folder {
	f.path, f.rel = filepath.Join(f.path, name), path.Join(f.rel, name)
	return f
}

func find(sorted []fs.DirEntry, name string) fs.DirEntry {
	i, found := slices.BinarySearchFunc(sorted, name, func(e fs.DirEntry, name string) int { return strings.Compare(e.Name(), name) })
	if !found {
		return nil
	}
	return sorted[i]
}

func isTOML(name string) bool { return strings.EqualFold(filepath.Ext(name), ".toml") }

// ignored reports whether an entry is passed over without a word.
func (w *walker) ignored(f folder, entry fs.DirEntry) bool {
	switch name := entry.Name(); name {
	case "node_modules", "__pycache__", "__MACOSX":
		return true
	case "content", "static", "themes":
		// They are the site's own only where the folder is plainly a site.
		return f.rel == "" && w.realResults == w.realSite &&
			(disk.Exists(filepath.Join(w.site, configName)) || disk.IsFolder(filepath.Join(w.site, resultsName)))
	default:
		return name[0] == '.' || name[len(name)-1] == '~'
	}
}

func (w *walker) addSource(f folder, name string, entries []fs.DirEntry, sidecars map[string]*metadata.Layer) *grouping.Source {
	s := &grouping.Source{Path: filepath.Join(f.path, name), Rel: path.Join(f.rel, name), Dir: f.rel, RunFile: f.run, Defaults: f.defaults}
	for stem := name; s.Sidecar == nil && stem != ""; stem = stem[:max(0, strings.LastIndexByte(stem, '.'))] {
		if toml := stem + ".toml"; !isReserved(toml) && find(entries, toml) != nil {
			if sidecars[toml] == nil {
				sidecars[toml] = w.addMetadata(f, find(entries, toml))
			}
			s.Sidecar = sidecars[toml]
		}
	}
	w.sources = append(w.sources, s)
	return s
}

func isReserved(name string) bool {
	return name == metadata.RunFile || name == metadata.DefaultsFile || name == configName
}

// noteUnmatched accounts for TOML files that describe nothing, which are often misnamed.
func (w *walker) noteUnmatched(f folder, entries []fs.DirEntry, sidecars map[string]*metadata.Layer) {
	for _, entry := range entries {
		name := entry.Name()
		if name[0] == '.' || sidecars[name] != nil || isReserved(name) || !isTOML(strings.TrimSuffix(name, ".txt")) {
			continue
		}
		file := filepath.Join(f.path, name)
		if meant := meantName(name, entries); meant != "" {
			w.report(&diag.Problem{File: file, What: "this file describes no result", Cure: "did you mean to call it " + meant + ".toml?", Warning: !withholds(file)})
		} else if isTOML(name) {
			w.account(File{Path: file, Fate: NoResult, What: "a TOML file with no result of the same name beside it"})
		}
	}
}

// meantName returns the stem that a TOML file was probably meant to have, or "".
func meantName(name string, beside []fs.DirEntry) string {
	switch own := strings.ToLower(disk.Stem(strings.TrimSuffix(name, ".txt"))); own {
	case "run", "runs", "meta", "metadata":
		return "run"
	case "default", "defaults":
		return "defaults"
	default:
		var stems []string
		for _, entry := range beside[:min(len(beside), 200)] {
			if other := entry.Name(); !entry.IsDir() && other != name && !isTOML(other) {
				stems = append(stems, disk.Stem(other))
			}
		}
		return tomlfile.Nearest(own, stems)
	}
}
