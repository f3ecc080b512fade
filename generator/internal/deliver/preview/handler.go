package preview

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"
)

// ownPrefix is where the server's own files and events are.
const ownPrefix = "/.benchsite/"

//go:embed client
var client embed.FS

// news is what the script in a page is told whenever the state changes.
type news struct {
	Edition  string   `json:"edition"`
	Errors   []string `json:"errors"`
	Warnings []string `json:"warnings"`
	Stale    bool     `json:"stale"` // the errors kept a new site from being made
}

// Handler returns the handler of the site and of the server's own files.
func (s *Server) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", s.serveFile)
	mux.HandleFunc("GET "+ownPrefix+"events", s.serveEvents)
	mux.Handle("GET "+ownPrefix+"client/", http.StripPrefix(ownPrefix, http.FileServerFS(client)))
	return mux
}

func (s *Server) serveFile(w http.ResponseWriter, r *http.Request) {
	now := s.now.Load()
	w.Header().Set("Cache-Control", "no-store")
	name := strings.TrimPrefix(r.URL.Path, "/")
	if strings.HasSuffix(r.URL.Path, "/") {
		name += "index.html"
	}
	file, found := now.files[name]
	if !found {
		if _, isFolder := now.files[name+"/index.html"]; isFolder {
			// Relative links work only from behind the slash.
			folder := url.URL{Path: r.URL.Path + "/", RawQuery: r.URL.RawQuery}
			http.Redirect(w, r, folder.String(), http.StatusFound)
			return
		}
		if file, found = now.files["404.html"]; !found {
			now.writePage(w, http.StatusNotFound, plainPage("Not found", r.URL.Path))
			return
		}
	}

	var buf bytes.Buffer
	switch err := file.Render(&buf); {
	case err != nil:
		now.writePage(w, http.StatusInternalServerError, plainPage("This page could not be made", err.Error()))
	case file.Path != name:
		now.writePage(w, http.StatusNotFound, buf.Bytes())
	case isPage(name):
		now.writePage(w, http.StatusOK, buf.Bytes())
	default:
		http.ServeContent(w, r, path.Base(name), time.Time{}, bytes.NewReader(buf.Bytes()))
	}
}

// writePage sends a page with the script added. The script is a file of its own
// because pages allow no inline code. It goes last, where a browser accepts it
// whichever closing tags the minifier has dropped.
func (now *state) writePage(w http.ResponseWriter, status int, page []byte) {
	script := fmt.Sprintf(`<script src="%sclient/live.js" data-edition="%s"></script>`, ownPrefix, now.news.Edition)
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	w.Write(slices.Concat(page, []byte(script)))
}

func plainPage(title, detail string) []byte {
	const page = `<!doctype html><html lang="en"><meta name="color-scheme" content="light dark">` +
		`<title>%[1]s</title><h1>%[1]s</h1><p><samp>%[2]s</samp></p>`
	return fmt.Appendf(nil, page, title, html.EscapeString(detail))
}

// serveEvents sends the news at once and after every change, as server-sent events.
func (s *Server) serveEvents(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("Cache-Control", "no-store")
	for {
		now := s.now.Load()
		data, err := json.Marshal(now.news)
		if err != nil {
			return
		}
		fmt.Fprintf(w, "retry: 1000\ndata: %s\n\n", data)
		if http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-now.replaced:
		case <-r.Context().Done():
			return
		}
	}
}
