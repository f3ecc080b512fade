package generator

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"benchsite/generator/internal/deliver/output"
	"benchsite/generator/internal/render/document"
	"benchsite/generator/internal/render/picture"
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
	if format == "png" && file == "" && isTerminal(s.Stdout) {
		return usagef("a PNG cannot be shown in a terminal; pass -o NAME.png")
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
	if err := output.Replace(file, doc.Bytes()); err != nil {
		return cannotWrite(file, err)
	}
	return nil
}

// checkFonts warns if a PNG cannot show one of texts, which are what of it.
func (s Streams) checkFonts(what string, texts ...string) {
	if slices.ContainsFunc(texts, func(text string) bool { return !picture.Drawable(text) }) {
		fmt.Fprintf(s.stderr(), "warning: the PNG's fonts lack the script of %s; --format svg shows any\n", what)
	}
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
