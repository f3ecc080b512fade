package site

import (
	"bytes"
	"html"
	"slices"
	"strconv"
	"strings"
)

const (
	sitemapPath = "sitemap.xml"
	// sitemapSize is the most addresses that the protocol allows in one file.
	sitemapSize = 50_000
)

// planSitemap lists the pages that are planned so far. It gives way to a
// sitemap of the user's own.
func (s *Site) planSitemap() {
	if s.Config.BaseURL == "" || s.taken[sitemapPath] {
		return
	}
	var pages []string
	for _, file := range s.files {
		if strings.HasSuffix(file.Path, ".html") && file.Path != "404.html" {
			pages = append(pages, file.Path)
		}
	}
	if len(pages) <= sitemapSize {
		s.addSitemap(sitemapPath, "urlset", "url", pages)
		return
	}
	var parts []string
	for chunk := range slices.Chunk(pages, sitemapSize) {
		parts = append(parts, "sitemap-"+strconv.Itoa(len(parts)+1)+".xml")
		s.addSitemap(parts[len(parts)-1], "urlset", "url", chunk)
	}
	s.addSitemap(sitemapPath, "sitemapindex", "sitemap", parts)
}

func (s *Site) addSitemap(path, list, entry string, paths []string) {
	s.add(path, func(buf *bytes.Buffer) error {
		buf.WriteString(`<?xml version="1.0" encoding="UTF-8"?>` + "\n<" + list + ` xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">` + "\n")
		for _, path := range slices.Sorted(slices.Values(paths)) {
			buf.WriteString("<" + entry + "><loc>" + html.EscapeString(canonicalURL(s.Config.BaseURL, path)) + "</loc></" + entry + ">\n")
		}
		buf.WriteString("</" + list + ">\n")
		return nil
	})
}
