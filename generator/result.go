package generator

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"benchsite/generator/internal/render/document"
)

// sharpness is the scale of a PNG, for screens of high density.
const sharpness = 2

// produce has render write a command's result in one of the known formats, and
// delivers it to a file, or to Stdout if there is none or it is "-".
func (s Streams) produce(format, file string, known []string, render func(*document.Document) error) error {
	format, err := chooseFormat(format, file, known)
	if err != nil {
		return err
	}
	doc := &document.Document{Format: format, Terminal: s.terminal(file)}
	if err := render(doc); err != nil {
		return err
	}
	if file == "" || file == "-" {
		_, err := doc.WriteTo(s.stdout())
		return err
	}
	if err := protectBlocks(file); err != nil {
		return err
	}
	if err := replaceFile(file, doc.Bytes()); err != nil {
		return cannotWrite(file, err)
	}
	return nil
}

// replaceFile replaces a file whole or not at all, and keeps its mode.
func replaceFile(file string, data []byte) error {
	if err := checkWritable(file); err != nil {
		return err
	}
	old, err := os.Lstat(file)
	mode, exists := fs.FileMode(0o666), err == nil
	if exists {
		mode = old.Mode()
	}
	if !mode.IsRegular() {
		return os.WriteFile(file, data, 0o666) // A link or a device, such as /dev/stdout, must stay one.
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	temporary := filepath.Join(filepath.Dir(file), ".benchsite-"+rand.Text())
	defer os.Remove(temporary)
	if err := os.WriteFile(temporary, data, mode); err != nil {
		return err
	}
	if exists { // The umask may have narrowed it.
		if err := os.Chmod(temporary, mode); err != nil {
			return err
		}
	}
	return os.Rename(temporary, file)
}

// checkWritable fails for a read-only file, which a rename would replace all the same.
func checkWritable(file string) error {
	info, err := os.Stat(file)
	if err != nil || !info.Mode().IsRegular() {
		return nil //nolint:nilerr // There is nothing to overwrite.
	}
	if info.Mode()&0o222 == 0 {
		return errors.New("it is read-only")
	}
	opened, err := os.OpenFile(file, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return opened.Close()
}

// chooseFormat returns the format that was asked for, else the one that the
// output file's extension names, else the first of the known ones.
func chooseFormat(format, file string, known []string) (string, error) {
	spellings := map[string]string{"markdown": "md", "htm": "html", "txt": "text"}
	canonical := func(name string) string { return cmp.Or(spellings[strings.ToLower(name)], strings.ToLower(name)) }
	extension := canonical(strings.TrimPrefix(filepath.Ext(file), "."))
	switch {
	case slices.Contains(known, canonical(format)):
		return canonical(format), nil
	case format != "":
		return "", usagef("unknown format %q; use %s", format, strings.Join(known, ", "))
	case slices.Contains(known, extension):
		return extension, nil
	case extension != "":
		return "", usagef("cannot tell the format from the name %s; pass --format with one of %s", file, strings.Join(known, ", "))
	}
	return known[0], nil
}
