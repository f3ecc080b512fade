package generator

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/deliver/project"
	"benchsite/generator/internal/deliver/starter"
	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/units"
	"benchsite/themes"
)

// ThemeOptions are the options of [Theme].
type ThemeOptions struct {
	Streams
	Site string // the site's folder; by default the current one
	// Name is the folder under themes/ to copy into. The default is the theme
	// that the site uses.
	Name string
	// Only limits the copy to these files and folders of the default theme, such
	// as "templates/run.html".
	Only []string
}

// Theme copies the default theme into a site, to be edited. It overwrites nothing.
func Theme(ctx context.Context, opts ThemeOptions) error {
	siteDir := cmp.Or(opts.Site, ".")
	settings := config.Load(siteDir) // A build reports what is wrong with them.
	name := cmp.Or(opts.Name, settings.Theme.Name)
	if !filepath.IsLocal(name) || strings.ContainsAny(name, `/\`) || strings.HasPrefix(name, ".") {
		return usagef("%q cannot name a theme; use a plain folder name such as mine", name)
	}
	files, err := themeFiles(opts.Only)
	if err != nil {
		return err
	}
	if err := checkFolder(siteDir); err != nil {
		return err
	}
	if !project.IsSite(siteDir) {
		return &diag.Problem{File: siteDir, What: "only a site has a theme, and this is a bare folder", Cure: "make it a site with 'benchsite init " + text.ShellWord(siteDir) + "'"}
	}
	root, err := os.OpenRoot(siteDir)
	if err != nil {
		return diag.Unreadable(siteDir, err)
	}
	defer root.Close()

	kept := 0
	for _, file := range files {
		content, err := fs.ReadFile(themes.Default(), file)
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return err
		}
		target := path.Join("themes", name, file)
		if created, err := starter.Create(root, target, content); err != nil {
			return cannotWrite(filepath.Join(siteDir, target), err)
		} else if !created {
			kept++
		}
	}
	out := opts.stdout()
	fmt.Fprintf(out, "Copied %s to %s.\n", units.Count(len(files)-kept, "file"), filepath.Join(siteDir, "themes", name))
	if kept > 0 {
		fmt.Fprintf(out, "Kept %s that you had already.\n", units.Count(kept, "file"))
	}
	if name != settings.Theme.Name {
		fmt.Fprintf(out, "To use it, set name = %q under [theme] in %s.\n", name, config.FileName)
	}
	return nil
}

// themeFiles lists the default theme's files, or those that only names.
func themeFiles(only []string) ([]string, error) {
	if len(only) == 0 {
		only = []string{"."}
	}
	var files []string
	for _, wanted := range only {
		err := fs.WalkDir(themes.Default(), path.Clean(filepath.ToSlash(wanted)), func(file string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && !slices.Contains(files, file) {
				files = append(files, file)
			}
			return err
		})
		if err != nil {
			return nil, usagef("the default theme has no %s; name a path such as templates/run.html or assets/css", wanted)
		}
	}
	return files, nil
}
