package generator

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/deliver/output"
	"benchsite/generator/internal/deliver/project"
	"benchsite/generator/internal/input/catalog"
	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/render/readme"
)

// siteFolders are those of a site, beside its results, whose every file is an input.
var siteFolders = []string{"content", "static", "themes"}

// protectInputs fails if the file that -o names is an input under any name: of
// the catalog that the command has read, of the site in dir, or of a site that
// the file lies in.
func protectInputs(ctx context.Context, file, dir string, read *catalog.Catalog) error {
	target, err := os.Stat(file)
	if err != nil || !target.Mode().IsRegular() {
		return nil //nolint:nilerr // There is nothing to overwrite.
	}
	inputs := slices.Clone(read.Inputs)
	for _, site := range sitesAround(file, dir) {
		inputs = append(inputs, siteInputs(ctx, site)...)
	}
	for _, path := range inputs {
		if input, err := os.Stat(path); err == nil && os.SameFile(input, target) {
			return usagef("%s is the input; choose another name for the output, or remove the file first", file)
		}
	}
	return ctx.Err()
}

// protectBlocks fails if the file that -o names has blocks, even broken ones:
// the text round them is its owner's.
func protectBlocks(file string) error {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return nil //nolint:nilerr // There is nothing to overwrite.
	}
	source, err := os.ReadFile(file)
	if err != nil {
		return diag.Unreadable(file, err)
	}
	if blocks, err := readme.Blocks(text.Decode(source)); err != nil || len(blocks) > 0 {
		return usagef("%s has benchsite blocks, and -o would replace the whole file; run benchsite readme %[1]s, or choose another name", file)
	}
	return nil
}

// sitesAround returns the sites that could read a file: those above it, and the
// one in dir if it keeps its results where the file is.
func sitesAround(file, dir string) []string {
	var sites []string
	if results, err := catalog.ResultsFolder(catalog.Options{Site: dir}); err == nil && project.IsSite(dir) && output.Holds(results, file) {
		sites = append(sites, output.RealPath(dir))
	}
	for path := output.RealPath(file); path != filepath.Dir(path); {
		if path = filepath.Dir(path); project.IsSite(path) && !slices.Contains(sites, path) {
			sites = append(sites, path)
		}
	}
	return sites
}

// siteInputs lists the files that a build of a site reads. What cannot be read is left out.
func siteInputs(ctx context.Context, dir string) []string {
	settings := config.Load(dir)
	inputs := []string{filepath.Join(dir, config.FileName), filepath.Join(dir, settings.Charts.Runtime)}
	if cat, err := catalog.Load(ctx, catalog.Options{Site: dir, Drafts: true}); err == nil {
		inputs = append(inputs, cat.Inputs...)
	}
	for _, folder := range siteFolders {
		_ = fs.WalkDir(os.DirFS(dir), folder, func(path string, _ fs.DirEntry, _ error) error {
			inputs = append(inputs, filepath.Join(dir, path))
			return nil
		})
	}
	return inputs
}
