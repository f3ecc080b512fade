package site

import (
	"bytes"
	"encoding/xml"
	"slices"
	"strconv"
	"testing"
)

func TestSitemapSplitsAtTheProtocolsLimit(t *testing.T) {
	s := &Site{taken: map[string]bool{}}
	s.Config.BaseURL = "https://example.com/"
	for i := range sitemapSize {
		s.addBytes(strconv.Itoa(i)+"0.html", nil)
	}
	s.addBytes("q&a page.html", nil)
	planned := len(s.files)
	s.planSitemap()

	listed := map[string][]string{}
	for _, file := range s.files[planned:] {
		var buf bytes.Buffer
		var doc struct {
			Pages []string `xml:"url>loc"`
			Parts []string `xml:"sitemap>loc"`
		}
		if err := file.Render(&buf); err != nil {
			t.Fatal(err)
		}
		if err := xml.Unmarshal(buf.Bytes(), &doc); err != nil {
			t.Fatal(err)
		}
		listed[file.Path] = slices.Concat(doc.Pages, doc.Parts)
	}
	if n := len(listed["sitemap-1.xml"]); n != sitemapSize {
		t.Errorf("the first part has %d pages", n)
	}
	for path, want := range map[string][]string{
		"sitemap.xml":   {"https://example.com/sitemap-1.xml", "https://example.com/sitemap-2.xml"},
		"sitemap-2.xml": {"https://example.com/q&a%20page.html"},
	} {
		if !slices.Equal(listed[path], want) {
			t.Errorf("%s lists %q, want %q", path, listed[path], want)
		}
	}
}
