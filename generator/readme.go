package generator

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/answer/query/queryview"
	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/deliver/output"
	"benchsite/generator/internal/deliver/project"
	"benchsite/generator/internal/input/catalog"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/document"
	"benchsite/generator/internal/render/picture"
	"benchsite/generator/internal/render/readme"
	"benchsite/generator/internal/render/table"
	"benchsite/generator/internal/site"
)

// ReadmeOptions are the options of [Readme].
type ReadmeOptions struct {
	Streams
	Files   []string // Markdown files
	Site    string   // the site's folder; by default the current one
	Results string   // by default the site's results/, or else the site itself
	Check   bool     // write nothing, and return [ErrGate] if a block is stale
}

// Readme brings the tables, plots and values in Markdown files up to date. It
// writes nothing unless the site has no broken file, every block of every file
// has an answer, and every file to change is writable.
func Readme(ctx context.Context, opts ReadmeOptions) error {
	loaded, err := opts.load(ctx, catalog.Options{Site: opts.Site, Results: opts.Results}, "")
	if err != nil {
		return err
	}
	if err := project.FailOnErrors(loaded.Problems); err != nil {
		return err
	}
	u := readmeUpdate{Project: loaded}
	for _, file := range opts.Files {
		if err := u.plan(file); err != nil {
			return err
		}
	}
	switch {
	case u.blocks == 0:
		return fmt.Errorf("no block in %s; add the lines <!-- benchsite table rows=model --> and <!-- /benchsite -->", strings.Join(opts.Files, ", "))
	case opts.Check && len(u.stale) > 0:
		return gatef("%s out of date; run the same command without --check:%s", units.Count(len(u.stale), "block"), listChoices(u.stale))
	case len(u.stale) == 0:
		fmt.Fprintf(opts.stdout(), "Up to date: %s.\n", units.Count(u.blocks, "block"))
	}
	for _, w := range u.writes {
		if err := output.CheckWritable(w.file); err != nil {
			return cannotWrite(w.file, err)
		}
	}
	for _, w := range u.writes {
		if err := output.Replace(w.file, w.content); err != nil {
			return cannotWrite(w.file, err)
		}
		fmt.Fprintf(opts.stdout(), "Wrote %s.\n", w.file)
	}
	return nil
}

// A readmeUpdate is what must be written for some files to be current.
type readmeUpdate struct {
	*project.Project
	blocks int
	stale  []string // FILE:LINE
	writes []plannedWrite
}

type plannedWrite struct {
	file    string
	content []byte
}

func (u *readmeUpdate) plan(file string) error {
	source, err := os.ReadFile(file)
	if err != nil {
		return diag.Unreadable(file, err)
	}
	blocks, err := readme.Blocks(source)
	if problem, ok := errors.AsType[*diag.Problem](err); ok {
		problem.File = file
		return problem
	}
	markdown, plots := make([]string, len(blocks)), 0
	for i, b := range blocks {
		if b.Kind == "plot" {
			plots++
		}
		drawn := fmt.Sprintf("%s-plot-%d.svg", strings.TrimSuffix(file, filepath.Ext(file)), plots)
		written := len(u.writes)
		if markdown[i], err = u.answer(b, drawn); err != nil {
			return &diag.Problem{File: file, Line: b.Line, What: err.Error()}
		}
		if len(u.writes) > written || b.Stale(source, markdown[i]) {
			u.stale = append(u.stale, fmt.Sprintf("%s:%d", file, b.Line))
		}
	}
	u.blocks += len(blocks)
	if current := readme.Rewrite(source, blocks, markdown); !bytes.Equal(current, source) {
		// A link's target is replaced whole, like any other file.
		if target, err := filepath.EvalSymlinks(file); err == nil {
			file = target
		}
		u.writes = append(u.writes, plannedWrite{file, current})
	}
	return nil
}

// answer returns a block's Markdown. A plot is drawn into the file drawn.
func (u *readmeUpdate) answer(b readme.Block, drawn string) (string, error) {
	q, err := query.ParseText(b.Words)
	if err != nil {
		return "", err
	}
	doc := &document.Document{Format: "md"}
	switch b.Kind {
	case "table":
		err := writeTables(doc, u.Project, q)
		return doc.String(), err
	case readme.Inline:
		text, _, err := queryview.Value(u.QueryData(), q, u.Config.Currency)
		return table.Escape(text), err
	case "plot":
		plot, err := queryview.NewPlot(u.QueryData(), q, site.PublicQueryOptions(u.Config))
		if err != nil {
			return "", err
		}
		picture.PlotSVG(&doc.Buffer, plot.Chart, plot.Notes)
		return "!" + table.Link(table.Escape(plot.Chart.Title+", "+plot.Chart.Note), url.PathEscape(filepath.Base(drawn))), u.planPicture(drawn, doc.Bytes())
	}
	return "", fmt.Errorf("%q is no kind of block; write table, plot or value", b.Kind)
}

// pictureMark ends a picture that may be overwritten.
const pictureMark = "<!-- Drawn by benchsite readme. -->\n"

func (u *readmeUpdate) planPicture(file string, svg []byte) error {
	svg = append(svg, pictureMark...)
	old, err := os.ReadFile(file)
	old = bytes.ReplaceAll(old, []byte("\r\n"), []byte("\n")) // As git may check it out.
	if err == nil && !bytes.HasSuffix(old, []byte(pictureMark)) {
		return fmt.Errorf("the plot would overwrite %s, which benchsite did not draw; rename that file", file)
	}
	if !bytes.Equal(old, svg) {
		u.writes = append(u.writes, plannedWrite{file, svg})
	}
	return nil
}
