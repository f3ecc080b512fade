package site

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/render/markup"
)

// introDir holds the pictures of the file that the setting intro names.
const introDir = "intro/"

// shortIntroduction is the most words that leave room for the overview on the first screen.
const shortIntroduction = 80

var (
	pictureTypes = []string{".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif"}
	tallElement  = regexp.MustCompile(`<(img|table|figure|pre|h2)\b`)
	anyTag       = regexp.MustCompile(`<[^>]*>`)
)

// Long reports whether an introduction belongs below the overview.
func (a *article) Long() bool {
	body := string(a.Body)
	return tallElement.MatchString(body) || len(strings.Fields(anyTag.ReplaceAllString(body, " "))) > shortIntroduction
}

// introLinks resolves the paths of a README, which mean files of the repository.
func (s *Site) introLinks(options *markup.Options, links *linker) {
	fileAt := func(target string) string {
		if strings.HasPrefix(target, "/") {
			return path.Clean(target)[1:]
		}
		return path.Join(path.Dir(s.Config.Intro), target)
	}
	published := map[string]string{}
	options.LocalImage = func(target string, line int) string {
		file := fileAt(target)
		if published[file] != "" {
			return published[file]
		}
		info, err := fs.Stat(s.Input.Files, file) // It fails for a path or a link that leaves the site.
		if err != nil || !info.Mode().IsRegular() || !slices.Contains(pictureTypes, strings.ToLower(path.Ext(file))) {
			s.problems = append(s.problems, &diag.Problem{
				File: s.Config.Intro, Line: line, Warning: true,
				What: target + " is no picture inside the site, and is left out", Cure: "put the picture in the site's folder",
			})
			return ""
		}
		published[file] = strings.ReplaceAll(introDir+file, "/.", "/_") // Hosts do not serve hidden folders.
		s.addCopy(file, published[file])
		return published[file]
	}
	options.LocalLink = func(target string, _ int) string {
		file := fileAt(target)
		if top, inner, _ := strings.Cut(file, "/"); inner != "" && (top == "content" || top == "static") {
			if resolved, problem := links.follow("", inner); problem == nil {
				return resolved
			}
		}
		return published[file]
	}
}
