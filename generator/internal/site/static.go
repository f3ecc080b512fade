package site

import (
	"bytes"
	"errors"
	"io/fs"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/render/theme"
)

// planStatic publishes the files under static/ as they are.
func (s *Site) planStatic() {
	for _, file := range s.ownFiles("static") {
		s.addCopy(file, strings.TrimPrefix(file, "static/"))
	}
}

func (s *Site) addCopy(source, path string) {
	if !s.claim(source, path) {
		return
	}
	s.add(path, func(buf *bytes.Buffer) error {
		file, err := s.Input.Files.Open(source)
		if err == nil {
			defer file.Close()
			_, err = buf.ReadFrom(file)
		}
		if err != nil {
			return diag.Unreadable(source, err)
		}
		return nil
	})
}

// ownFiles lists the ordinary files under a folder of the site, but for hidden
// ones. What it cannot list is a problem.
func (s *Site) ownFiles(dir string) []string {
	if s.Input.Files == nil {
		return nil
	}
	var files []string
	// The function reports its errors itself and returns none.
	_ = fs.WalkDir(s.Input.Files, dir, func(file string, entry fs.DirEntry, err error) error {
		switch {
		case file == dir && errors.Is(err, fs.ErrNotExist):
		case err != nil:
			s.problems = append(s.problems, diag.Unreadable(file, err))
		case theme.IsScratch(entry.Name()) && entry.Name() != ".well-known":
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir() && s.isOrdinary(file):
			files = append(files, file)
		}
		return nil
	})
	return files
}

func (s *Site) isOrdinary(file string) bool {
	info, err := fs.Stat(s.Input.Files, file)
	if err == nil && !info.Mode().IsRegular() {
		err = errors.New("not an ordinary file")
	}
	if err != nil {
		s.problems = append(s.problems, diag.Unreadable(file, err))
	}
	return err == nil
}
