package site

import (
	"fmt"
	"html/template"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/render/markup"
)

// notes renders a run's notes, whose paths start at the site's root. What is
// wrong with them was reported by [Site.checkNotes].
func (s *Site) notes(p *page, r *run.Run) (template.HTML, error) {
	if r.Notes == "" {
		return "", nil
	}
	document := markup.Parse([]byte(r.Notes), s.Config.Markdown.RawHTML)
	embeds := &embedder{site: s, root: p.Root, standalone: p.Standalone}
	embeds.fill(document)
	p.addScripts(embeds.scripts...)
	return renderMarkdown(document, markup.Options{
		TopHeading: 3, ReservedIDs: runPageIDs, NoPictures: p.Standalone,
		LocalLink: func(target string, _ int) string { return embeds.href(s.resolve("", target)) },
	})
}

// notesAsText returns a run's notes for a post.
func (s *Site) notesAsText(r *run.Run) string {
	if !markup.MayEmbed(r.Notes) {
		return r.Notes
	}
	document := markup.Parse([]byte(r.Notes), false)
	(&embedder{site: s, standalone: true}).fill(document)
	return document.Source()
}

// checkNotes reports the broken embeds and links of notes, once for a text that
// many runs share. They are warnings, as the run is published all the same.
func (s *Site) checkNotes(links *linker) {
	checked := map[string]bool{}
	for _, r := range s.Runs {
		if !markup.MayEmbed(r.Notes) && !markup.MayLink(r.Notes) || checked[r.Notes] {
			continue
		}
		checked[r.Notes] = true
		document := markup.Parse([]byte(r.Notes), s.Config.Markdown.RawHTML)
		problems := (&embedder{site: s}).fill(document)
		_, _ = document.Render(markup.Options{LocalLink: func(target string, line int) string { // Its page reports an error.
			resolved, problem := links.follow("", target)
			if problem != nil {
				problem.Line = line
				problems = append(problems, problem)
			}
			return resolved
		}})
		for _, p := range problems {
			s.problems = append(s.problems, &diag.Problem{
				Warning: true, What: fmt.Sprintf("line %d of the notes of %s: %s", p.Line, r.ID, p.What), Cure: p.Cure,
			})
		}
	}
}
