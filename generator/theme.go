package generator

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"benchsite/generator/internal/config"
	"benchsite/generator/internal/units"
	"benchsite/themes"
)

// ThemeOptions are the options of [Theme].
type ThemeOptions struct {
	Streams
	// Site is the site's folder. The default is the working directory.
	Site string
	// Name is the folder under themes/ to copy into. The default is the theme
	// that the site uses.
	Name string
	// Only limits the copy to these files and folders of the default theme, such
	// as "templates/run.html".
	Only []string
}

// Theme copies the default theme into a site, to be edited. It overwrites nothing.
func Theme(options ThemeOptions) error {
	siteDir := cmp.Or(options.Site, ".")
	settings, _ := config.Load(siteDir) // A build reports what is wrong with them.
	name := cmp.Or(options.Name, settings.Theme.Name)
	if !filepath.IsLocal(name) || strings.ContainsAny(name, `/\`) || strings.HasPrefix(name, ".") {
		return usagef("%q cannot name a theme; use a plain folder name such as mine", name)
	}
	files, err := themeFiles(options.Only)
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(siteDir)
	if err != nil {
		return err
	}
	defer root.Close()

	kept := 0
	for _, file := range files {
		if err := copyThemeFile(root, file, path.Join("themes", name, file)); errors.Is(err, fs.ErrExist) {
			kept++
		} else if err != nil {
			return err
		}
	}
	out := options.stdout()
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

func copyThemeFile(root *os.Root, file, target string) error {
	content, err := fs.ReadFile(themes.Default(), file)
	if err != nil {
		return err
	}
	if err := root.MkdirAll(path.Dir(target), 0o755); err != nil {
		return err
	}
	created, err := root.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = created.Write(content)
	return errors.Join(err, created.Close())
}
