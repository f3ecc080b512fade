package markup

import (
	"net/url"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

// MayLink is a cheap test that is false for a text without links into the site.
func MayLink(source string) bool {
	return strings.Contains(source, "](") || strings.Contains(source, "]:")
}

// resolveLinks rewrites links into the site, and reduces to its text any link
// that is neither that nor a web or mail address.
func resolveLinks(root ast.Node, source []byte, options Options) {
	resolve := func(node ast.Node, destination *[]byte, local func(string, int) string) {
		address, ok := parseDestination(*destination)
		if !ok {
			unwrap(node)
			return
		}
		if local != nil && address.Scheme == "" && address.Host == "" && address.Path != "" {
			address.Path, address.RawPath = local(address.Path, lineOf(node, source)), ""
			if address.Path == "" {
				unwrap(node)
				return
			}
			// goldmark decodes entities again as it writes the address.
			*destination = []byte(strings.ReplaceAll(address.String(), "&", "&amp;"))
		}
	}
	if options.LocalImage == nil {
		options.LocalImage = options.LocalLink
	}
	for _, image := range descendants[*ast.Image](root) { // First, as a link may lead to one.
		if options.NoPictures {
			unwrap(image)
		} else {
			resolve(image, &image.Destination, options.LocalImage)
		}
	}
	for _, link := range descendants[*ast.Link](root) {
		resolve(link, &link.Destination, options.LocalLink)
	}
	for _, link := range descendants[*ast.AutoLink](root) {
		if _, ok := parseDestination(link.URL(source)); !ok && link.AutoLinkType == ast.AutoLinkURL {
			link.Parent().ReplaceChild(link.Parent(), link, ast.NewString(link.Label(source)))
		}
	}
}

// parseDestination reads an address as it will reach the browser.
func parseDestination(destination []byte) (*url.URL, bool) {
	address, err := url.Parse(string(util.URLEscape(destination, true)))
	if err != nil {
		return nil, false
	}
	switch address.Scheme {
	case "", "http", "https", "mailto":
		return address, true
	}
	return nil, false
}

func unwrap(node ast.Node) {
	parent := node.Parent()
	for node.HasChildren() {
		parent.InsertBefore(parent, node, node.FirstChild())
	}
	parent.RemoveChild(parent, node)
}
