package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/input/disk"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/input/metadata"
)

// The names that mean something in a site.
const (
	resultsName = "results"
	configName  = config.FileName
	// builtMarker is the file by which a build marks its output folder.
	builtMarker = ".benchsite-files"
)

// A place says where a load reads. Its paths are spelled as the user gave them,
// so that messages are too.
type place struct {
	site, results string
	// only holds the elements of the one path under results to read, if not all.
	only []string
	// whole is set when every run of the site is loaded.
	whole bool
	// chosen is set when an option or the settings name the results folder.
	chosen bool
	// privacy is what the site's settings say is private.
	privacy mask.Words
	// name stands for the results folder in ids, if the user asked for it by that name.
	name string
	// realSite and realResults are absolute and free of links.
	realSite, realResults string
}

// ResultsFolder returns the folder that [Load] would read, without reading it.
func ResultsFolder(opts Options) (string, error) {
	p, err := sitePlace(opts)
	return p.results, err
}

func sitePlace(opts Options) (place, error) {
	p := place{site: filepath.Clean(cmp.Or(opts.Site, ".")), results: opts.Results, whole: true}
	if err := needFolder(p.site); err != nil {
		return p, err
	}
	settings := config.Load(p.site) // Its problems are the caller's to report.
	p.privacy, p.chosen = mask.Words(settings.Privacy), opts.Results+settings.Results != ""
	switch inSite := filepath.Join(p.site, cmp.Or(p.results, resultsName)); {
	case p.results == "" && settings.Results != "":
		if p.results = filepath.FromSlash(strings.ReplaceAll(settings.Results, `\`, "/")); !filepath.IsAbs(p.results) {
			p.results = filepath.Join(p.site, p.results)
		}
		if !disk.IsFolder(p.results) {
			return p, &diag.Problem{
				File: filepath.Join(p.site, configName), What: fmt.Sprintf("results = %q names no folder", settings.Results),
				Cure: "give its path from the folder of this file",
			}
		}
	case p.results == "" && !disk.IsFolder(inSite):
		p.results = p.site
	case p.results == "", !disk.IsFolder(p.results) && !filepath.IsAbs(p.results) && disk.IsFolder(inSite):
		p.results = inSite
	}
	if err := needFolder(p.results); err != nil {
		return p, err
	}
	p.realSite, p.realResults = disk.RealPath(p.site), disk.RealPath(p.results)
	if !p.chosen && !disk.Contains(p.realSite, p.realResults) {
		return p, &diag.Problem{File: p.results, What: "this link leads out of the site", Cure: "to read it all the same, pass --results " + p.results}
	}
	return p, nil
}

func pathPlace(path string, opts Options) (place, error) {
	if _, err := os.Stat(path); err != nil {
		return place{}, unreadable(path, err)
	}
	if filepath.Base(path) == metadata.RunFile {
		path = filepath.Dir(path)
	}
	if disk.IsFolder(filepath.Join(path, resultsName)) && !disk.Exists(filepath.Join(path, metadata.RunFile)) || disk.Exists(filepath.Join(path, configName)) {
		return sitePlace(Options{Site: path})
	}
	target := disk.Absolute(path)
	site, results := surroundings(target, opts)
	p := place{site: site, results: results, realSite: disk.RealPath(site), realResults: disk.RealPath(results)}
	settings := config.Load(site)
	given := config.Load(cmp.Or(opts.Site, "."))
	p.privacy = mask.Words{Hide: lists.AppendNew(settings.Privacy.Hide, given.Privacy.Hide...), Keep: settings.Privacy.Keep}
	if target == results && filepath.Base(target) != resultsName && settings.Results == "" {
		p.name = filepath.Base(target)
	}
	if target != results {
		p.only = strings.Split(disk.Relative(results, target), string(filepath.Separator))
	}
	if !filepath.IsAbs(path) {
		p.site, p.results = disk.Relative(disk.Absolute("."), site), disk.Relative(disk.Absolute("."), results)
	}
	return p, nil
}

// surroundings returns the site of an absolute path, which bounds its metadata,
// and the folder that its id is counted from.
func surroundings(target string, opts Options) (site, results string) {
	given, err := sitePlace(opts)
	inGiven := err == nil && disk.Contains(disk.Absolute(given.results), target)
	if inGiven && given.results != given.site {
		return disk.Absolute(given.site), disk.Absolute(given.results)
	}
	site = target
	if !disk.IsFolder(target) {
		site = filepath.Dir(target)
	}
	for dir := target; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		parent := filepath.Dir(dir)
		switch {
		case disk.Exists(filepath.Join(parent, configName)):
			if own, err := sitePlace(Options{Site: parent}); err == nil && disk.Contains(own.results, target) {
				return parent, own.results
			}
			return parent, parent
		case results != "":
		case filepath.Base(dir) == resultsName && disk.IsFolder(dir):
			site, results = parent, dir
		case dir != target && disk.Exists(filepath.Join(dir, metadata.RunFile)):
			site = parent
		}
		if disk.Exists(filepath.Join(parent, metadata.DefaultsFile)) {
			site = parent
		}
		if disk.Exists(filepath.Join(parent, ".git")) {
			break
		}
	}
	if root := disk.Absolute(given.site); results == "" && inGiven && root != target && disk.Contains(root, site) {
		site = root
	}
	return site, cmp.Or(results, site)
}

// inside reports whether a path without links may be read.
func (p place) inside(resolved string) bool {
	return disk.Contains(p.realSite, resolved) || disk.Contains(p.realResults, resolved)
}

func needFolder(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return &diag.Problem{File: path, What: "no such folder", Cure: "check the path"}
	case err != nil:
		return unreadable(path, err)
	case !info.IsDir():
		return &diag.Problem{File: path, What: "this is a file", Cure: "name the folder that holds it"}
	}
	return nil
}

func unreadable(path string, err error) *diag.Problem {
	problem := diag.Unreadable(path, err)
	problem.Cure = "check the path"
	if errors.Is(err, fs.ErrPermission) {
		problem.Cure = "give yourself read permission, or list it under exclude in " + metadata.DefaultsFile
	}
	return problem
}
