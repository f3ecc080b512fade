package linkcheck

import (
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

func TestCheck(t *testing.T) {
	got, err := Check(fstest.MapFS{
		"index.html": {Data: []byte(`<h1 id=here></h1><a href="a%20b/index.html?x=1#part"></a><a href=#here></a>
			<a href="https://example.org/gone"></a><a href="#a=1&amp;b=2"></a><img src=gone.png>`)},
		"a b/index.html": {Data: []byte(`<p id=part><link href=../site.css><a href=../index.html#gone></a>
			<a href=/index.html></a><a href=../../index.html></a><a href=./></a>`)},
		"404.html":    {Data: []byte(`<a href=/index.html></a>`)},
		"orphan.html": {},
		"site.css":    {},
	})
	if err != nil {
		t.Fatal(err)
	}
	want := Report{Pages: 4, Links: 11, Orphans: []string{"orphan.html"}, Broken: []string{
		`a b/index.html: "../index.html#gone" names no element`,
		`a b/index.html: "/index.html" is not relative`,
		`a b/index.html: "../../index.html" names no file`,
		`a b/index.html: "./" names no file`,
		`index.html: "gone.png" names no file`,
	}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
