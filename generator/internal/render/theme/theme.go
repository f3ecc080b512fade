package theme

import (
	"bytes"
	"errors"
	"html/template"
	"io/fs"
	"path"
	"runtime"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/input/config"
	"benchsite/themes"
)

// A Theme is ready to render. It is safe for concurrent use.
type Theme struct {
	// templates are only copied, for executors. Those not in use are idle.
	templates *template.Template
	idle      chan *executor
	// dir is the theme's folder in the site, and ownTemplates are the paths of
	// the templates there that differ from the default.
	dir          string
	ownTemplates []string
	assets       map[string]Asset
}

// A source is one file of a theme.
type source struct {
	origin  string // its path, for messages
	content []byte
	custom  bool
}

// Load reads the theme of a site, whose folder may be nil. Its error is a
// *diag.Problem when a site's file is at fault.
func Load(site fs.FS, settings config.Theme) (*Theme, error) {
	sources := map[string]source{}
	if err := overlay(sources, themes.Default(), ".", false); err != nil {
		return nil, err
	}
	dir := path.Join("themes", settings.Name)
	if site != nil {
		if _, err := fs.Stat(site, dir); errors.Is(err, fs.ErrNotExist) {
			if settings.Name != config.Default().Theme.Name {
				return nil, &diag.Problem{
					File: config.FileName, What: "there is no theme folder " + dir,
					Cure: "make it with 'benchsite theme --name " + settings.Name + "', or remove theme.name",
				}
			}
		} else if err := overlay(sources, site, dir, true); err != nil {
			return nil, err
		}
	}
	t := &Theme{dir: dir, idle: make(chan *executor, runtime.GOMAXPROCS(0))}
	if err := t.parseTemplates(sources); err != nil {
		return nil, err
	}
	if err := t.buildAssets(sources, settings.Accent); err != nil {
		return nil, err
	}
	return t, nil
}

// overlay reads the files under dir into sources. A file that equals the one
// beneath it changes nothing.
func overlay(sources map[string]source, files fs.FS, dir string, custom bool) error {
	return fs.WalkDir(files, dir, func(file string, entry fs.DirEntry, err error) error {
		if err == nil && file != dir && IsScratch(entry.Name()) {
			if entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		}
		var content []byte
		if err == nil && !entry.IsDir() {
			content, err = fs.ReadFile(files, file)
		}
		if err != nil {
			return diag.Unreadable(file, err)
		}
		name := strings.TrimPrefix(file, dir+"/")
		if beneath, ok := sources[name]; !entry.IsDir() && (!ok || !bytes.Equal(beneath.content, content)) {
			sources[name] = source{origin: file, content: content, custom: custom}
		}
		return nil
	})
}

// IsScratch reports whether a file is hidden or is an editor's leftover.
func IsScratch(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "#") || strings.HasSuffix(name, "~")
}
