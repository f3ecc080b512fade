package grouping

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/slug"
	"benchsite/generator/internal/input/disk"
	"benchsite/generator/internal/input/formats/reader"
)

// matrixDrafts makes a run of each whole matrix, and one run of those that
// differ only in a number such as run2. A date is no such mark: it makes a history.
func matrixDrafts(parts []*Part) []*Draft {
	files := lists.Grouped(parts, func(p *Part) scope { return scope{place: p.Source.Rel, setup: p.Setup} })
	var drafts []*Draft
	for _, namesakes := range lists.Grouped(files, func(file []*Part) string { return unnumberedPath(file[0].Source) }) {
		for _, same := range repeatedFiles(namesakes) {
			d := fileDraft(slices.Concat(same...))
			if d.Numbered = len(same) > 1; d.Numbered {
				d.IDPath = unnumberedPath(d.Parts[0].Source)
			}
			snap(d.Parts)
			tellApart(d.Parts)
			drafts = append(drafts, d)
		}
	}
	return drafts
}

// repeatedFiles groups the namesakes that are numbered, and that nothing else tells apart.
func repeatedFiles(namesakes [][]*Part) [][][]*Part {
	unnumbered := lists.Count(namesakes, func(file []*Part) bool { return !runNumber.MatchString(fileName(file[0].Source)) })
	if len(namesakes) == 1 || unnumbered > 1 {
		return slices.Collect(slices.Chunk(namesakes, 1))
	}
	tellApart(slices.Concat(namesakes...))
	return lists.Grouped(namesakes, func(file []*Part) scope { return file[0].wholeScope() })
}
func fileName(s *Source) string { return strings.ToLower(disk.Stem(path.Base(s.Rel))) }

func unnumberedPath(s *Source) string {
	return path.Join(s.Dir, slug.Words(runNumber.ReplaceAllString(fileName(s), "$1$2")))
}

// wholeScope is equal for matrices of which nothing but the date and the figures differs.
func (p *Part) wholeScope() scope {
	r := &p.Run
	said := fmt.Sprint(p.Source.Dir, r.ID, r.Title, r.Label, r.Variant, r.Tags, r.Settings, r.Tool, r.Method.Facts)
	return p.scope(reader.SetupOf(r, said))
}
