package site

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"html"
	"html/template"
	"strings"

	"benchsite/generator/internal/render/theme"
)

// elements collects parts of a page's head.
type elements struct{ strings.Builder }

// add writes an element round the value of one attribute, or nothing without a value.
func (e *elements) add(before, value, after string) {
	if value != "" {
		for _, part := range [...]string{before, `"`, html.EscapeString(value), `"`, after} {
			e.WriteString(part)
		}
	}
}

// Metadata returns the elements that describe the page to search engines and link previews.
func (p *page) Metadata() template.HTML {
	if p.blank {
		return metadataMark
	}
	var e elements
	e.Grow(1024)
	title := cmp.Or(p.Title, p.Site.Title)
	description := cmp.Or(p.Description, title)
	e.add(`<meta name="description" content=`, description, `>`)
	e.WriteString(`<meta name="generator" content="benchsite"><meta property="og:type" content="website">`)
	e.add(`<meta property="og:site_name" content=`, p.Site.Title, `>`)
	e.add(`<meta property="og:title" content=`, title, `>`)
	e.add(`<meta property="og:description" content=`, description, `>`)
	e.add(`<meta property="og:image" content=`, p.Absolute(p.Image), `><meta name="twitter:card" content="summary_large_image">`)
	if !p.Standalone {
		address := canonicalURL(p.Site.BaseURL, p.Path)
		e.add(`<meta property="og:url" content=`, address, `>`)
		e.add(`<link rel="canonical" href=`, address, `>`)
	}
	return template.HTML(e.String())
}

// Resources returns the elements that name the feed, the icon, the stylesheet and the page's scripts.
func (p *page) Resources() (template.HTML, error) {
	var e elements
	e.Grow(1024)
	var failure error
	asset := func(name string) string {
		address, err := p.Asset(name)
		failure = cmp.Or(failure, err)
		return address
	}
	file := func(path string) string {
		if path == "" {
			return ""
		}
		return p.Root + escapePath(path)
	}
	e.add(`<link rel="alternate" type="application/atom+xml" title="Runs and regressions" href=`, file(p.Site.Feed), `>`)
	e.add(`<link rel="icon" href=`, cmp.Or(file(p.Site.Logo), asset("icon.svg")), `>`)
	e.add(`<link rel="stylesheet" href=`, asset(theme.Stylesheet), `>`)
	if p.Site.chartRuntime == echartsCDN {
		e.add(`<meta name="chart-runtime" content=`, echartsCDN, ` data-integrity="`+echartsIntegrity+`">`)
	} else {
		e.add(`<meta name="chart-runtime" content=`, file(p.Site.chartRuntime), `>`)
	}
	e.add(`<script src=`, asset("js/scheme.js"), `></script>`)
	for i, name := range p.scripts {
		e.add(`<script defer src=`, asset("js/"+name), `></script>`)
		if i == 0 { // site.js receives the data.
			for _, data := range p.data {
				e.add(`<script defer src=`, file("data/"+data+".js"), `></script>`)
			}
		}
	}
	return template.HTML(e.String()), failure
}

// Styles returns the stylesheet, for a standalone page to hold.
func (p *page) Styles() (template.HTML, error) {
	asset, err := p.theme.Asset(theme.Stylesheet)
	return template.HTML("<style>" + string(asset.Content) + "</style>"), err
}

// Policy returns the page's content security policy as a meta element, or
// nothing for a site whose raw HTML may need what the policy forbids.
func (p *page) Policy() (template.HTML, error) {
	if p.Site.rawHTML {
		return "", nil
	}
	policy := "default-src 'self'; img-src 'self' data: https:; base-uri 'none'; object-src 'none'"
	if p.Standalone {
		asset, err := p.theme.Asset(theme.Stylesheet)
		if err != nil {
			return "", err
		}
		sum := sha256.Sum256(asset.Content)
		policy += "; style-src 'self' 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	} else if p.Site.chartRuntime == echartsCDN {
		policy += "; script-src 'self' " + echartsCDN
	}
	return template.HTML(`<meta http-equiv="Content-Security-Policy" content="` + policy + `">`), nil
}
