package check

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/catalog"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/table"
)

// A site with more than this is summed up, unless the detail is asked for.
const (
	detailedRuns  = 6
	detailedFiles = 20
	listedRuns    = 50 // Beyond these, a line stands for a model.
	listedKinds   = 8  // of notes, caveats or reasons
)

// A report tells an author what became of the files of a site.
type report struct {
	*bytes.Buffer
	*catalog.Catalog
	verbose bool
	// shortened is set once something was left out.
	shortened bool
}

// Write appends what became of each file of a site: in full for a small
// site or if verbose, and else summed up.
func Write(buf *bytes.Buffer, c *catalog.Catalog, verbose bool) {
	r := &report{Buffer: buf, Catalog: c, verbose: verbose}
	files := r.filesOf(c.Runs)
	if verbose || len(c.Runs) <= detailedRuns && len(files) <= detailedFiles {
		for _, one := range c.Runs {
			writeRun(buf, one, c.Origins[one.ID])
		}
	} else {
		r.summary(files)
	}
	r.section("Rules", lists.Mapped(c.Rules, func(rule catalog.Rule) []string {
		return []string{fmt.Sprintf("%s:%d", rule.Path, rule.Line), rule.Pattern, units.Count(rule.Files, "file")}
	}))
	r.files("Lost, in whole or in part; see the errors", c.FilesThatAre(catalog.Lost))
	r.files("Not read, though they look like results", c.FilesThatAre(catalog.Unread))
	r.files("Skipped, as they hold no speed result", c.FilesThatAre(catalog.NoResult))
	r.files("Left out", c.FilesThatAre(catalog.LeftOut))
	if slices.ContainsFunc(c.Runs, func(one *run.Run) bool { return len(missingKeys(one)) > 0 }) {
		buf.WriteString("What is missing is optional. State it in NAME.toml beside a result, in a folder's\n" +
			"run.toml, or once for everything below a folder in defaults.toml.\n\n")
	}
	if r.looksUndescribed() {
		buf.WriteString("Most runs are told apart only by words of their paths. Where there is no defaults.toml yet,\n" +
			"\"benchsite init\" writes one that names those words and joins the files of one setup.\n\n")
	}
	fmt.Fprintf(buf, "%s from %s", units.Count(len(c.Runs), "run"), units.Count(len(files), "file"))
	r.count("skipped", catalog.Unread, catalog.NoResult)
	r.count("left out", catalog.LeftOut)
	r.count("with results that are lost", catalog.Lost)
	buf.WriteString(".")
	if r.shortened {
		buf.WriteString(" With --verbose, every run and file is listed.")
	}
	buf.WriteString("\n")
}

// looksUndescribed reports whether a site of some size has no rules, and mostly variants.
func (r *report) looksUndescribed() bool {
	variants := lists.Count(r.Runs, func(one *run.Run) bool { return one.Variant != "" })
	return len(r.Rules) == 0 && len(r.Runs) > detailedRuns && 2*variants > len(r.Runs)
}

func (r *report) count(what string, fates ...catalog.Fate) {
	if n := len(r.FilesThatAre(fates...)); n > 0 {
		fmt.Fprintf(r, ", %s %s", units.Int(n), what)
	}
}

// filesOf returns the files that runs came from, each once.
func (r *report) filesOf(runs []*run.Run) []catalog.File {
	var files []catalog.File
	for _, one := range runs {
		files = append(files, r.Origins[one.ID].Files...)
	}
	slices.SortStableFunc(files, func(a, b catalog.File) int { return cmp.Compare(a.Path, b.Path) })
	return slices.CompactFunc(files, func(a, b catalog.File) bool { return a.Path == b.Path })
}

// section appends rows of text in columns under a heading, unless there are none.
func (r *report) section(heading string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	var t table.Table
	for _, row := range rows {
		t.Body = append(t.Body, lists.Mapped(row, func(text string) table.Cell { return table.Cell{Text: text, Left: true} }))
	}
	r.WriteString(heading + "\n")
	t.Text(r.Buffer, table.Terminal{})
	r.WriteString("\n")
}

// files lists files with their reasons. Those of one reason come together, the
// first few by name, and their cure once.
func (r *report) files(heading string, files []catalog.File) {
	if len(files) == 0 {
		return
	}
	const named = 3
	r.WriteString(heading + "\n")
	for _, same := range lists.Grouped(files, func(f catalog.File) string { return f.What + f.Cure }) {
		shown := same
		if !r.verbose && len(same) > named+1 {
			shown, r.shortened = same[:named], true
		}
		for _, file := range shown {
			fmt.Fprintf(r, "  %s (%s)\n", table.Plain(file.Path), table.Plain(file.What))
		}
		if rest := len(same) - len(shown); rest > 0 {
			fmt.Fprintf(r, "  and %s more like these\n", units.Int(rest))
		}
		if cure := same[0].Cure; cure != "" {
			fmt.Fprintf(r, "    Cure: %s.\n", table.Plain(cure))
		}
	}
	r.WriteString("\n")
}
