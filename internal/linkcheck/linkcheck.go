package linkcheck

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// A Report is what [Check] found.
type Report struct {
	Pages, Links int
	// Broken has a line for each link that would fail on some static host or
	// from disk.
	Broken []string
	// Orphans are the pages that no chain of links from index.html leads to.
	Orphans []string
}

type page struct {
	links []string
	ids   map[string]bool
}

// notFound is served at any address, so it alone may link from the host's root.
const notFound = "404.html"

// Check follows the href and src attributes of every page in site, with their
// fragments. Links to other hosts are not followed.
func Check(site fs.FS) (Report, error) {
	files := map[string]*page{} // nil for a file that is no page
	var names []string
	err := fs.WalkDir(site, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		files[name] = nil
		if path.Ext(name) != ".html" {
			return nil
		}
		data, err := fs.ReadFile(site, name)
		files[name], names = parse(data), append(names, name)
		return err
	})
	if err != nil {
		return Report{}, err
	}

	report := Report{Pages: len(names)}
	targets := map[string][]string{}
	for _, name := range names {
		for _, link := range files[name].links {
			report.Links++
			target, fault := follow(files, name, link)
			if fault != "" {
				report.Broken = append(report.Broken, fmt.Sprintf("%s: %q %s", name, link, fault))
			}
			targets[name] = append(targets[name], target)
		}
	}
	reached := map[string]bool{notFound: true}
	reach("index.html", targets, reached)
	report.Orphans = slices.DeleteFunc(names, func(name string) bool { return reached[name] })
	return report, nil
}

func parse(data []byte) *page {
	p := &page{ids: map[string]bool{"": true, "top": true}}
	tokens := html.NewTokenizer(bytes.NewReader(data))
	for tokens.Next() != html.ErrorToken {
		for _, attr := range tokens.Token().Attr {
			switch attr.Key {
			case "id":
				p.ids[attr.Val] = true
			case "href", "src", "xlink:href":
				p.links = append(p.links, attr.Val)
			}
		}
	}
	return p
}

// follow returns the file that a link leads to, or what is wrong with it.
func follow(files map[string]*page, from, link string) (target, fault string) {
	u, err := url.Parse(link)
	switch {
	case err != nil:
		return "", "is no URL"
	case u.Scheme != "" || u.Host != "":
		return "", ""
	case u.Path == "":
		target = from
	case !strings.HasPrefix(u.Path, "/"):
		target = path.Join(path.Dir(from), u.Path)
	case from == notFound:
		target = cmp.Or(u.Path[1:], "index.html")
	default:
		return "", "is not relative"
	}
	p, exists := files[target]
	switch {
	case !exists:
		return "", "names no file"
	// A fragment such as "a=1&b=2" is state for a script, not a place.
	case p != nil && !p.ids[u.Fragment] && !strings.Contains(u.Fragment, "="):
		return target, "names no element"
	}
	return target, ""
}

func reach(name string, targets map[string][]string, reached map[string]bool) {
	if reached[name] {
		return
	}
	reached[name] = true
	for _, target := range targets[name] {
		reach(target, targets, reached)
	}
}
