package site

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/chart"
	"benchsite/generator/internal/diag"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/view"
)

// An embedder puts live results into one article.
type embedder struct {
	site    *Site
	article *article
	count   int
}

// An embed is what partials/embed.html lays out: one of its parts, with a link
// to the page that has the rest.
type embed struct {
	Title, Href string
	Section     *view.Section
	Chart       *chart.Chart
	Diff        *view.Diff // introduces the Section of a diff
}

var errEmbedUsage = errors.New("this is no embed")

const embedUsage = "write {{< matrix RUN [PHASE] >}}, {{< chart RUN [NAME] >}} or {{< diff A B >}}"

func (e *embedder) embed(words []string, line int) string {
	e.count++
	var buf bytes.Buffer
	data, err := e.resolve(words)
	if err == nil {
		err = e.site.theme.Execute(&buf, "partials/embed.html", data)
	}
	if err != nil {
		problem := &diag.Problem{File: e.article.source, Line: line, What: err.Error()}
		if errors.Is(err, errEmbedUsage) {
			problem.Cure = embedUsage
		}
		e.site.problems = append(e.site.problems, problem)
		return ""
	}
	return buf.String()
}

func (e *embedder) resolve(words []string) (*embed, error) {
	if len(words) == 3 && words[0] == "diff" {
		return e.diff(words[1], words[2])
	}
	if len(words) < 2 || len(words) > 3 || !slices.Contains([]string{"matrix", "chart"}, words[0]) {
		return nil, errEmbedUsage
	}
	r, err := e.run(words[1])
	if err != nil {
		return nil, err
	}
	which := strings.Join(words[2:], "")
	report := e.site.report(r)
	data := &embed{Title: report.Title, Href: rootFrom(e.article.path) + runPath(r)}
	if words[0] == "chart" {
		data.Chart, err = choose(report.Charts, which, "chart", func(c *chart.Chart) string { return c.Name })
		return data, err
	}
	if output := slices.IndexFunc(report.Sections, func(s *view.Section) bool { return s.Phase != run.Prefill }); which == "" && output >= 0 {
		which = report.Sections[output].ID
	}
	data.Section, err = choose(report.Sections, strings.ReplaceAll(which, "_", "-"), "matrix", func(s *view.Section) string { return s.ID })
	if err == nil {
		data.Section.ID, data.Section.NotesFollow = "embed-"+strconv.Itoa(e.count), false
	}
	return data, err
}

// diff embeds the answer of a diff and its first phase, which is prefill only
// when there is no other.
func (e *embedder) diff(idA, idB string) (*embed, error) {
	a, err := e.run(idA)
	if err != nil {
		return nil, err
	}
	b, err := e.run(idB)
	if err != nil {
		return nil, err
	}
	data := &embed{
		Title: "the diff of " + a.ID + " (A) and " + b.ID + " (B)",
		Href:  rootFrom(e.article.path) + e.site.diffAddress(a, b),
		Diff:  view.NewDiff(e.site.diff(runPair{a, b})),
	}
	if sections := data.Diff.Sections; len(sections) > 0 {
		data.Section = sections[0]
		data.Section.ID = "embed-" + strconv.Itoa(e.count)
	}
	return data, nil
}

func (e *embedder) run(id string) (*run.Run, error) {
	r, ok := e.site.byID[id]
	if !ok {
		return nil, fmt.Errorf("no run has the id %q; 'benchsite check' lists the ids", id)
	}
	return r, nil
}

// choose returns the part that has a name, or the first for no name.
func choose[T any](parts []*T, name, noun string, nameOf func(*T) string) (*T, error) {
	var names []string
	for _, part := range parts {
		if name == "" || name == nameOf(part) {
			return part, nil
		}
		names = append(names, nameOf(part))
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("this run has no %s; embed something else of it", noun)
	}
	return nil, fmt.Errorf("this run has no %s %q; choose from %s", noun, name, strings.Join(names, ", "))
}
