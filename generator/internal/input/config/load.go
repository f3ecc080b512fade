package config

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/tomlfile"
)

// Load reads the settings of the site in a folder. Without a settings file they
// are the defaults, and a value that has a problem keeps its default too, so the
// result is always safe to use.
func Load(siteDir string) Config {
	c, _ := Check(siteDir, anyQuery)
	return c
}

func anyQuery(string) error { return nil }

// Check is [Load] with the problems. CheckQuery checks the grammar of a query,
// which a later stage knows.
func Check(siteDir string, checkQuery func(string) error) (Config, []*diag.Problem) {
	c := Default()
	name := filepath.Join(siteDir, FileName)
	data, err := readInside(siteDir, FileName, tomlfile.MaxSize+1)
	if errors.Is(err, fs.ErrNotExist) {
		return c, nil
	}
	if err != nil {
		return c, []*diag.Problem{diag.Unreadable(name, err)}
	}
	doc, problems := tomlfile.Decode(name, data, &c)
	v := validator{siteDir: siteDir, text: string(data), doc: doc, problems: problems, checkQuery: checkQuery}
	v.validate(&c)
	return c, v.problems
}

// readInside reads the start of an ordinary file without following a link out of the site.
func readInside(siteDir, name string, limit int64) ([]byte, error) {
	root, err := os.OpenRoot(siteDir)
	if err != nil {
		return nil, fs.ErrNotExist // The catalog says what is wrong with the folder.
	}
	defer root.Close()
	info, err := root.Stat(name)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, pathErr.Err
	}
	if err != nil || !info.Mode().IsRegular() {
		return nil, errors.New("not an ordinary file")
	}
	file, err := root.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit))
}
