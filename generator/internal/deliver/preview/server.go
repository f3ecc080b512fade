package preview

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"html"
	"net"
	"net/http"
	"path"
	"strings"
	"sync/atomic"
	"time"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/deliver/output"
)

// A Server serves the last site that it was given to [Server.Show]. Any number
// of requests may run beside the one goroutine that changes it.
type Server struct{ now atomic.Pointer[state] }

// A state is all that the server knows at one time. It never changes.
type state struct {
	files    map[string]output.File
	news     news
	replaced chan struct{} // closed when there is a newer state
}

// NewServer returns a server with an empty site.
func NewServer() *Server {
	s := new(Server)
	s.now.Store(&state{replaced: make(chan struct{})})
	return s
}

// Show swaps in a site, which was planned despite problems, and has browsers
// reload. It refuses a list of files that a build would refuse.
func (s *Server) Show(files []output.File, problems []*diag.Problem) error {
	if err := output.CheckFiles(files); err != nil {
		return err
	}
	byPath := make(map[string]output.File, len(files))
	for _, file := range files {
		byPath[file.Path] = file
	}
	// Random, so that pages also reload after the server was restarted.
	s.update(byPath, news{Edition: rand.Text(), Errors: texts(problems, false), Warnings: texts(problems, true)})
	return nil
}

// Await shows, in the place of a site without runs, a page that says why it has none.
func (s *Server) Await(why error, problems []*diag.Problem) error {
	return s.Show([]output.File{{Path: "index.html", Render: func(buf *bytes.Buffer) error {
		_, err := fmt.Fprintf(buf, waitingPage, html.EscapeString(why.Error()))
		return err
	}}}, problems)
}

const waitingPage = `<!doctype html><html lang=en><meta charset=utf-8><meta name=viewport content="width=device-width"><title>Waiting for results</title>` +
	`<main id=benchsite-waiting><h1>Waiting for results</h1><p>Put result files in the folder, and this page becomes your site.<p><samp>%s</samp></main>`

// Fail tells browsers why there is no new site. The old one stays up. The error
// is nil when the problems say it all.
func (s *Server) Fail(err error, problems []*diag.Problem) {
	now, errs := s.now.Load(), texts(problems, false)
	if err != nil {
		errs = append(errs, err.Error())
	}
	s.update(now.files, news{Edition: now.news.Edition, Errors: errs, Warnings: texts(problems, true), Stale: true})
}

// texts returns either the warnings or the errors among problems.
func texts(problems []*diag.Problem, warnings bool) []string {
	found := []string{}
	for _, problem := range problems {
		if problem.Warning == warnings {
			found = append(found, problem.Error())
		}
	}
	return found
}

func (s *Server) update(files map[string]output.File, news news) {
	old := s.now.Swap(&state{files, news, make(chan struct{})})
	close(old.replaced)
}

// Rehearse renders a page of each kind, to find a broken template without
// the cost of a whole build. Pages at one depth in one top folder are of a kind.
func Rehearse(files []output.File) error {
	type kind struct {
		top   string
		depth int
	}
	seen := map[kind]bool{}
	var buf bytes.Buffer
	for _, file := range files {
		top, _, _ := strings.Cut(file.Path, "/")
		k := kind{top, strings.Count(file.Path, "/")}
		if !isPage(file.Path) || seen[k] {
			continue
		}
		seen[k] = true
		buf.Reset()
		if err := file.Render(&buf); err != nil {
			return err
		}
	}
	return nil
}

func isPage(name string) bool { return path.Ext(name) == ".html" }

// Serve answers requests until ctx ends, and then closes the listener.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{Handler: s.Handler(), ReadHeaderTimeout: time.Minute}
	// Browsers hold connections open, and no answer is worth waiting for.
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
