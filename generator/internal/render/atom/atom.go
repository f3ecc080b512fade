package atom

import (
	"bytes"
	"encoding/xml"
	"slices"
	"time"
)

// A Feed is the news of a site.
type Feed struct {
	XMLName  xml.Name  `xml:"http://www.w3.org/2005/Atom feed"`
	ID       string    `xml:"id"`
	Title    string    `xml:"title"`
	Subtitle string    `xml:"subtitle,omitempty"`
	Updated  time.Time `xml:"updated"` // set by [Feed.Write]
	Author   string    `xml:"author>name"`
	Links    []Link    `xml:"link"`
	Entries  []Entry   `xml:"entry"`
}

// An Entry is one piece of news.
type Entry struct {
	ID       string    `xml:"id"`
	Title    string    `xml:"title"`
	Updated  time.Time `xml:"updated"`
	Link     Link      `xml:"link"`
	Category Category  `xml:"category"`
	Summary  string    `xml:"summary"`
}

// A Link leads from a feed or an entry to an address.
type Link struct {
	Rel  string `xml:"rel,attr,omitempty"`
	Href string `xml:"href,attr"`
}

// A Category is the kind of an entry.
type Category struct {
	Term string `xml:"term,attr"`
}

// Write appends the feed with its newest entry first, and dates it by that.
func (f Feed) Write(buf *bytes.Buffer) error {
	slices.SortStableFunc(f.Entries, func(a, b Entry) int { return b.Updated.Compare(a.Updated) })
	f.Updated = time.Unix(0, 0).UTC()
	if len(f.Entries) > 0 {
		f.Updated = f.Entries[0].Updated
	}
	buf.WriteString(xml.Header)
	return xml.NewEncoder(buf).Encode(f)
}
