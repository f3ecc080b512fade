package site

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/diff/diffview"
	"benchsite/generator/internal/answer/runpage"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/render/chart"
	"benchsite/generator/internal/render/markup"
	"benchsite/generator/internal/render/panel"
)

// An embed is what partials/embed.html lays out: a part of a run or of a diff,
// with a link to the page that has the rest.
type embed struct {
	Title, Href string
	Sections    []*panel.Section
	Chart       *chart.Chart
	Diff        *diffview.Page // introduces the Sections of a diff
}

func (e *embedder) show(data *embed) (string, error) {
	for _, section := range data.Sections {
		section.ID, section.NotesFollow = e.newID(), false
	}
	return e.execute("partials/embed.html", data)
}

// partOfRun reads the words RUN [PART].
func (e *embedder) partOfRun(words []string) (r *run.Run, part string, err error) {
	if len(words) < 1 || len(words) > 2 {
		return nil, "", errEmbedUsage
	}
	r, err = e.site.find(words[0])
	return r, strings.Join(words[1:], ""), err
}

func (e *embedder) matrix(call *markup.Embed) (string, error) {
	r, which, err := e.partOfRun(call.Words)
	if err != nil {
		return "", err
	}
	sections := e.site.report(r).EverySection()
	if output := slices.IndexFunc(sections, func(s *panel.Section) bool { return s.Phase != run.Prefill }); which == "" && output >= 0 {
		which = sections[output].ID
	}
	section, err := choose(sections, strings.ReplaceAll(which, "_", "-"), "matrix", func(s *panel.Section) string { return s.ID })
	if err != nil {
		return "", err
	}
	return e.show(&embed{Title: runpage.Title(r), Href: e.href(runPath(r)), Sections: []*panel.Section{section}})
}

func (e *embedder) chart(call *markup.Embed) (string, error) {
	r, which, err := e.partOfRun(call.Words)
	if err != nil {
		return "", err
	}
	if measure, ok := metric.For(r).Find(which); ok {
		which = measure.Slug
	}
	c, err := choose(runpage.EveryChart(r, e.site.Config.Currency), which, "chart", func(c *chart.Chart) string { return c.Name })
	if err != nil {
		return "", err
	}
	return e.show(&embed{Title: runpage.Title(r), Href: e.href(runPath(r)), Chart: c})
}

// diff embeds the answer of a diff with every phase, as its sentence speaks of each.
func (e *embedder) diff(call *markup.Embed) (string, error) {
	if len(call.Words) != 2 {
		return "", errEmbedUsage
	}
	a, errA := e.site.find(call.Words[0])
	b, errB := e.site.find(call.Words[1])
	if err := cmp.Or(errA, errB); err != nil {
		return "", err
	}
	shown := diffview.NewPage(e.site.diff(runPair{a, b}), "")
	nameA, nameB := diff.PairNames(a, b)
	return e.show(&embed{
		Title: "the diff of " + nameA + " (A) and " + nameB + " (B)",
		Href:  e.href(e.site.diffAddress(a, b)), Diff: shown, Sections: shown.MainSections(),
	})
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
