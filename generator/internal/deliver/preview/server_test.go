package preview

import (
	"bytes"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/deliver/output"
)

// siteOf returns files from pairs of path and content. The content "!" fails to render.
func siteOf(pairs ...string) []output.File {
	var files []output.File
	for i := 0; i < len(pairs); i += 2 {
		files = append(files, output.File{Path: pairs[i], Render: func(buf *bytes.Buffer) error {
			if pairs[i+1] == "!" {
				return errors.New("run.html:3: <bad> template")
			}
			buf.WriteString(pairs[i+1])
			return nil
		}})
	}
	return files
}

func show(t *testing.T, s *Server, files []output.File, broken ...string) {
	t.Helper()
	problems := []*diag.Problem{{File: "run.toml", What: "unknown key", Warning: true}}
	for _, file := range broken {
		problems = append(problems, &diag.Problem{File: file, Line: 2, What: "<b>cut short</b>"})
	}
	if err := s.Show(files, problems); err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, s *Server, target string, status int, part string) *httptest.ResponseRecorder {
	t.Helper()
	got := httptest.NewRecorder()
	s.Handler().ServeHTTP(got, httptest.NewRequest(http.MethodGet, target, nil))
	if got.Code != status || !strings.Contains(got.Body.String(), part) {
		t.Errorf("%s: got %d %q, want %d with %q", target, got.Code, got.Body, status, part)
	}
	return got
}

func TestRequests(t *testing.T) {
	s := NewServer()
	show(t, s, siteOf("index.html", "home", "404.html", "lost", "runs/a b/index.html", "run", "runs/z/index.html", "!",
		"run.json", "{}", "a.css", "css", "a.js", "js", "a.svg", "svg", "a.csv", "csv", ".nojekyll", ""))
	for _, test := range []struct {
		target     string
		status     int
		body, kind string
	}{
		{"/", 200, "home<script", "text/html; charset=utf-8"},
		{"/index.html?x=1", 200, "home<script", "text/html"},
		{"/runs/a%20b/", 200, "run<script", "text/html"},
		{"/runs/a%20b?x=1", 302, `"/runs/a%20b/?x=1"`, "text/html"},
		{"/runs/z/", 500, "run.html:3: &lt;bad&gt; template", "text/html"},
		{"/runs/", 404, "lost<script", "text/html"},
		{"/%2e%2e/server.go", 404, "lost<script", "text/html"},
		{"/run.json", 200, "{}", "application/json"},
		{"/a.css", 200, "css", "text/css"},
		{"/a.js", 200, "js", "javascript"},
		{"/a.svg", 200, "svg", "image/svg+xml"},
		{"/a.csv", 200, "csv", "csv"},
		{"/.benchsite/client/live.js", 200, "EventSource", "javascript"},
	} {
		got := expect(t, s, test.target, test.status, test.body)
		kind := got.Header().Get("Content-Type")
		if !strings.Contains(kind, test.kind) {
			t.Errorf("%s has the type %q, want %q", test.target, kind, test.kind)
		}
		if !strings.HasPrefix(kind, "text/html") && strings.Contains(got.Body.String(), "<script") {
			t.Errorf("%s is no page, and got the script", test.target)
		}
	}
}

func TestRehearse(t *testing.T) {
	for _, test := range []struct {
		files []output.File
		fails bool
	}{
		{siteOf("index.html", "home", "about.html", "!"), true},
		{siteOf("runs/index.html", "list", "runs/a/index.html", "!"), true},
		{siteOf("runs/a/index.html", "run", "runs/b/index.html", "!", "runs.json", "!"), false},
	} {
		if err := Rehearse(test.files); (err != nil) != test.fails {
			t.Errorf("the site with %s: got error %v", test.files[1].Path, err)
		}
	}
}

func TestASiteThatCannotBeBuiltIsNotShown(t *testing.T) {
	s := NewServer()
	show(t, s, siteOf("index.html", "old"))
	if s.Show(siteOf("index.html", "new", "Index.html", "clash"), nil) == nil {
		t.Error("the site was accepted")
	}
	expect(t, s, "/", 200, "old")
}
