package publish

import (
	"fmt"
	"maps"
	"path"
	"slices"

	"benchsite/generator/internal/model/units"
)

// What the common static hosts accept.
const (
	cloudflareFiles    = 20_000
	cloudflareFileSize = 25 << 20
	githubFileSize     = 100 << 20
	netlifyFolderFiles = 54_000
	pagesSiteSize      = 1_000_000_000
)

// Limits returns a sentence for each limit of a common host that a site passes.
// sizes holds the size of each of its files by path.
func Limits(sizes map[string]int64) []string {
	var total int64
	var warnings, large, huge []string
	perFolder := map[string]int{}
	for _, name := range slices.Sorted(maps.Keys(sizes)) {
		size := sizes[name]
		total += size
		if size > cloudflareFileSize {
			large = append(large, name)
		}
		if size > githubFileSize {
			huge = append(huge, name)
		}
		perFolder[path.Dir(name)]++
	}
	if len(sizes) > cloudflareFiles {
		warnings = append(warnings, fmt.Sprintf("the site has %s files, and Cloudflare Pages takes %s on its free plan",
			units.Int(len(sizes)), units.Int(cloudflareFiles)))
	}
	for _, folder := range slices.Sorted(maps.Keys(perFolder)) {
		if n := perFolder[folder]; n > netlifyFolderFiles {
			warnings = append(warnings, fmt.Sprintf("%s/ has %s files, and Netlify takes %s in one folder",
				folder, units.Int(n), units.Int(netlifyFolderFiles)))
		}
	}
	if len(large) > 0 {
		warnings = append(warnings, "Cloudflare Pages takes no file over 25 MiB: "+Sample(large))
	}
	if len(huge) > 0 {
		warnings = append(warnings, "a branch on GitHub takes no file over 100 MiB: "+Sample(huge))
	}
	if total > pagesSiteSize {
		warnings = append(warnings, fmt.Sprintf("the site is %s MB, and GitHub Pages and GitLab Pages take 1 GB", units.Fixed(float64(total)/1e6, 0)))
	}
	return warnings
}
