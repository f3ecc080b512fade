package config

import (
	"errors"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/language"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/tomlfile"
)

// A validator tidies the values of a Config and resets those that are wrong.
type validator struct {
	checkQuery func(string) error
	siteDir    string
	text       string
	doc        *tomlfile.Doc
	problems   []*diag.Problem
}

func (v *validator) fail(key, what, cure string) {
	v.problems = append(v.problems, v.doc.Problem(key, what, cure))
}

func (v *validator) validate(c *Config) {
	defaults := Default()
	var err error
	if c.BaseURL, err = BaseURL(c.BaseURL); err != nil {
		v.fail("base_url", "base_url "+err.Error(), "")
	}
	if tag, err := language.Parse(c.Language); err == nil {
		c.Language = tag.String()
	} else {
		v.fail("language", fmt.Sprintf("language %q is not a language tag", c.Language), `write it like "en" or "pt-BR"`)
		c.Language = defaults.Language
	}
	if c.ComfortableTPS <= 0 {
		v.fail("comfortable_tps", "comfortable_tps must be above 0", "give it in tokens a second, like 30")
		c.ComfortableTPS = defaults.ComfortableTPS
	}
	c.Title = strings.TrimSpace(c.Title)
	if c.Intro != "" {
		c.Intro = v.file("intro", "", c.Intro)
	}
	v.theme(&c.Theme)
	c.Links = v.links(c.Links)
	c.Charts.Runtime = v.runtime(c.Charts.Runtime)
	v.compare(&c.Compare)
	c.Metrics = v.metrics(c.Metrics)
	v.tables(c.Tables)
	c.Benchmarks = v.benchmarks(c.Benchmarks)
}

// tables checks the grammar of each query. Whether the site has its names shows only once the runs are read.
func (v *validator) tables(tables []Table) {
	for i := range tables {
		key := fmt.Sprintf("table.%d.query", i)
		tables[i].Line = v.doc.Problem(key, "", "").Line
		if err := v.checkQuery(tables[i].Query); err != nil {
			v.fail(key, err.Error(), "")
		}
	}
}

// BaseURL checks the public address of a site and ends it with a slash. The
// error reads on from the name of the setting. An empty address stays empty.
func BaseURL(address string) (string, error) {
	if address == "" {
		return "", nil
	}
	u, ok := webAddress(address)
	if !ok || strings.ContainsAny(address, "?#") {
		return "", errors.New(`is not an http or https address without password, query or fragment; write it like "https://example.com/benchmarks/"`)
	}
	return strings.TrimRight(u.String(), "/") + "/", nil
}

// webAddress parses an address that is fit to publish as a link.
func webAddress(address string) (*url.URL, bool) {
	u, err := url.Parse(strings.TrimSpace(address))
	return u, err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != "" && u.User == nil
}

func (v *validator) links(links []Link) []Link {
	var good []Link
	for i, link := range links {
		u, ok := webAddress(link.URL)
		if !ok {
			v.fail(fmt.Sprintf("links.%d.url", i), "a link's url must be an http or https address without a password", `write it like "https://example.com/"`)
			continue
		}
		link.URL = u.String()
		if link.Title == "" {
			link.Title = u.Hostname()
		}
		good = append(good, link)
	}
	return good
}

var hexColour = regexp.MustCompile(`^#?([0-9a-f]{3}|[0-9a-f]{6})$`)

func (v *validator) theme(t *Theme) {
	if !filepath.IsLocal(t.Name) || t.Name == "." || strings.ContainsAny(t.Name, `/\`) {
		v.fail("theme.name", fmt.Sprintf("theme.name %q is not the name of a folder", t.Name), "name a folder directly under themes/")
		t.Name = Default().Theme.Name
	}
	switch match := hexColour.FindStringSubmatch(strings.ToLower(strings.TrimSpace(t.Accent))); {
	case t.Accent == "":
	case match == nil:
		v.fail("theme.accent", fmt.Sprintf("theme.accent %q is not a colour", t.Accent), `write it like "#0b6bcb"`)
		t.Accent = ""
	case len(match[1]) == 3:
		r, g, b := match[1][:1], match[1][1:2], match[1][2:]
		t.Accent = "#" + r + r + g + g + b + b
	default:
		t.Accent = "#" + match[1]
	}
	if t.Logo != "" {
		t.Logo = v.file("theme.logo", "static", strings.TrimPrefix(strings.TrimPrefix(t.Logo, "/"), "static/"))
	}
}

func (v *validator) runtime(runtime string) string {
	if runtime == RuntimeCDN || runtime == RuntimeNone {
		return runtime
	}
	if file := v.file("charts.runtime", "", runtime); file != "" {
		return file
	}
	v.problems[len(v.problems)-1].Cure += `, or "cdn" or "none"`
	return RuntimeNone
}

// file returns the clean path of a file under a folder of the site, or "" if
// there is no such file.
func (v *validator) file(key, folder, name string) string {
	clean := path.Clean(strings.ReplaceAll(name, `\`, "/"))
	cure := "give the path of a file inside the site"
	if folder != "" {
		cure = "give the path of a file under " + folder + "/"
	}
	if !filepath.IsLocal(clean) {
		v.fail(key, fmt.Sprintf("%s %q leads out of the site", key, name), cure)
		return ""
	}
	if _, err := readInside(v.siteDir, path.Join(folder, clean), 0); err != nil {
		v.fail(key, fmt.Sprintf("%s %q cannot be read: %v", key, name, err), cure)
		return ""
	}
	return clean
}

func (v *validator) compare(c *Compare) {
	if c.Threshold < 0 {
		v.fail("compare.threshold", "compare.threshold must not be negative", "give it in percent, like 5")
		c.Threshold = Default().Compare.Threshold
	}
	if len(c.Metrics) > 0 {
		c.MetricsAt = *v.doc.Problem("compare.metric", "", "")
	}
	var good []Pair
	for i, pair := range c.Pairs {
		if pair.A == "" || pair.B == "" || pair.A == pair.B {
			v.fail(fmt.Sprintf("compare.pairs.%d", i), "a pair needs two different runs", `write it like {a = "before", b = "after"}`)
			continue
		}
		good = append(good, pair)
	}
	c.Pairs = good
}
