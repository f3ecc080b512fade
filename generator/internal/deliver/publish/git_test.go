package publish

import (
	"encoding/base64"
	"io/fs"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"benchsite/internal/needs"
)

// A remote is a bare repository, with a clone through which others push to it.
type remote struct {
	t           *testing.T
	bare, clone string
}

func newRemote(t *testing.T) *remote {
	t.Helper()
	needs.Program(t, "install git", "git")
	t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(t.TempDir(), "config"))
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("GIT_TERMINAL_PROMPT", "0")
	r := &remote{t, filepath.Join(t.TempDir(), "site.git"), t.TempDir()}
	git(t, r.clone, "init", "--bare", r.bare)
	git(t, r.bare, "config", "receive.denyNonFastForwards", "true")
	r.initClone(r.clone, "gh-pages")
	return r
}

func (r *remote) initClone(dir, branch string) {
	git(r.t, dir, "init", "--initial-branch", branch)
	git(r.t, dir, "remote", "add", "origin", r.bare)
	git(r.t, dir, "config", "user.name", "Site Owner")
	git(r.t, dir, "config", "user.email", "owner@example.com")
}

func git(t *testing.T, dir string, args ...string) string {
	t.Helper()
	output, err := newRunner(dir).git(t.Context(), args...)
	if err != nil {
		t.Fatal(err)
	}
	return output
}

func commitFile(t *testing.T, dir, path, content string) {
	t.Helper()
	name := filepath.Join(dir, path)
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	git(t, dir, "add", "--force", path)
	git(t, dir, "commit", "--message", "Edit "+path)
}

func (r *remote) pull() {
	if git(r.t, r.bare, "branch", "--list", "gh-pages") != "" {
		git(r.t, r.clone, "pull", "--ff-only", "origin", "gh-pages")
	}
}

func (r *remote) write(path, content string) {
	r.pull()
	commitFile(r.t, r.clone, path, content)
	git(r.t, r.clone, "push", "origin", "gh-pages")
}

func (r *remote) read() files {
	r.pull()
	found := readTree(r.t, r.clone)
	for path := range found {
		if strings.HasPrefix(path, ".git/") {
			delete(found, path)
		}
	}
	return found
}

func (r *remote) commits() string { return git(r.t, r.bare, "rev-list", "--count", "gh-pages") }

func (r *remote) place() place {
	return place{&Git{Remote: r.bare, Branch: "gh-pages", SiteDir: r.t.TempDir()}, r.read, r.write}
}

// sources returns a checkout, on main, that has the site in its folder bench.
func (r *remote) sources() (root, site string) {
	root = r.t.TempDir()
	r.initClone(root, "main")
	commitFile(r.t, root, "bench/results/a.json", "{}")
	return root, filepath.Join(root, "bench")
}

func readTree(t *testing.T, dir string) files {
	t.Helper()
	found := files{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, path))
		found[path] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestGit(t *testing.T) {
	testGuarantees(t, func(t *testing.T) place { return newRemote(t).place() })
}

func TestGitMakesNoEmptyCommit(t *testing.T) {
	r := newRemote(t)
	mustPublish(t, r.place(), siteOf("a", "x"))
	mustPublish(t, r.place(), siteOf("a", "x"))
	want(t, "commits", r.commits(), "1")
	r.write("CNAME", "bench.example.com")
	mustPublish(t, r.place(), siteOf("a", "x"))
	want(t, "commits", r.commits(), "2")
}

func TestGitOnlyReadsTheUsersRepository(t *testing.T) {
	r := newRemote(t)
	root, site := r.sources()
	git(t, root, "config", "--global", "core.autocrlf", "input")
	git(t, root, "rm", "--cached", "bench/results/a.json") // A staged change.
	before := readTree(t, root)
	// These are set while a hook runs.
	t.Setenv("GIT_DIR", filepath.Join(root, ".git"))
	t.Setenv("GIT_INDEX_FILE", filepath.Join(root, ".git", "index"))

	target := &Git{Remote: "origin", Branch: "gh-pages", SiteDir: site}
	mustPublish(t, target, siteOf("a", "x"))
	mustPublish(t, target, with(siteOf("b", "x"), files{"a.csv": "1\r\n2"}))
	want(t, "repository", readTree(t, root), before)
	want(t, "line ends", git(t, r.bare, "show", "gh-pages:a.csv"), "1\r\n2")
	want(t, "author", git(t, r.bare, "log", "-1", "--format=%an <%ae>", "gh-pages"), "Site Owner <owner@example.com>")
}

func TestGitLostRace(t *testing.T) {
	for name, published := range map[string]bool{"new branch": false, "existing branch": true} {
		t.Run(name, func(t *testing.T) {
			r := newRemote(t)
			if published {
				mustPublish(t, r.place(), siteOf("a", "x", "y"))
			}
			var once sync.Once
			_, err := tryPublish(t, r.place(), siteOf("b", "x"), Options{Progress: func(int, int) {
				once.Do(func() { r.write("CNAME", "bench.example.com") })
			}})
			if err != nil {
				t.Fatal(err)
			}
			r.place().mustHold(t, with(siteOf("b", "x"), files{"CNAME": "bench.example.com"}))
		})
	}
}

func TestGitReportsARefusedPush(t *testing.T) {
	r := newRemote(t)
	git(t, r.bare, "config", "receive.hideRefs", "refs/heads/gh-pages")
	_, err := tryPublish(t, r.place(), siteOf("a", "x"), Options{})
	wantError(t, err, "remote rejected")
}

func TestGitRefusesTheSourceBranch(t *testing.T) {
	r := newRemote(t)
	root, site := r.sources()
	refused := func(remote, branch, siteDir, why string) {
		t.Helper()
		target := &Git{Remote: remote, Branch: branch, SiteDir: siteDir, Sources: []string{"results/a.json"}}
		_, err := tryPublish(t, target, siteOf("a", "x"), Options{Overwrite: true})
		wantError(t, err, "holds the site's sources ("+why+")")
	}
	refused("origin", "main", site, "you have it checked out")
	refused(r.bare, "main", site, "you have it checked out")
	git(t, root, "push", "origin", "main")
	git(t, root, "checkout", "--detach")
	refused("origin", "main", site, "bench/results/a.json")
	commitFile(t, root, "bench/benchsite.toml", "")
	git(t, root, "push", "origin", "HEAD:main")
	refused(r.bare, "main", t.TempDir(), "bench/benchsite.toml")

	// Another repository's branch of the same name is fine.
	git(t, root, "checkout", "main")
	mustPublish(t, &Git{Remote: newRemote(t).bare, Branch: "main", SiteDir: site}, siteOf("a", "x"))
}

func TestGitKeepsAForeignFileThatIsNamedLikeAFolder(t *testing.T) {
	r := newRemote(t)
	r.write("runs", "mine")
	_, err := tryPublish(t, r.place(), siteOf("a", "x"), Options{})
	wantError(t, err, "runs would be both a file and the folder")
}

func TestGitMistakes(t *testing.T) {
	r := newRemote(t)
	for message, target := range map[string]*Git{
		`"upstream" is not a remote`:             {Remote: "upstream", Branch: "gh-pages", SiteDir: r.clone},
		`"a..b" is not a name`:                   {Remote: "origin", Branch: "a..b", SiteDir: r.clone},
		"does not appear to be a git repository": {Remote: r.bare + "-absent", Branch: "pages", SiteDir: r.clone},
	} {
		_, err := tryPublish(t, target, siteOf("a", "x"), Options{})
		wantError(t, err, message)
	}
}

func TestGitOverHTTP(t *testing.T) {
	r := newRemote(t)
	backend := &cgi.Handler{
		Path: needs.Program(t, "install git", "git"), Args: []string{"http-backend"},
		Env: []string{"GIT_PROJECT_ROOT=" + filepath.Dir(r.bare), "GIT_HTTP_EXPORT_ALL=1", "REMOTE_USER=ci"},
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if _, password, _ := req.BasicAuth(); password != "right-secret" || len(req.Header["Authorization"]) > 1 {
			w.Header().Set("WWW-Authenticate", "Basic")
			http.Error(w, "no entry for "+password, http.StatusUnauthorized)
			return
		}
		backend.ServeHTTP(w, req)
	}))
	defer server.Close()
	root, site := r.sources()
	withPassword := func(password string) *Git {
		return &Git{Remote: strings.Replace(server.URL, "://", "://ci:"+password+"@", 1) + "/site.git", Branch: "gh-pages", SiteDir: site}
	}

	mustPublish(t, withPassword("right-secret"), siteOf("a", "x"))
	_, err := tryPublish(t, withPassword("wrong-secret"), siteOf("a", "x"), Options{})
	wantError(t, err, "branch gh-pages of "+server.URL+"/site.git")
	want(t, "secret shown in "+err.Error(), strings.Contains(err.Error(), "secret"), false)

	// CI systems leave a header in the checkout's settings, or in the global ones.
	git(t, root, "remote", "set-url", "origin", server.URL+"/site.git")
	header := "Authorization: Basic " + base64.StdEncoding.EncodeToString([]byte("ci:right-secret"))
	for _, scope := range []string{"--local", "--global"} {
		git(t, root, "config", scope, "http.extraHeader", header)
		mustPublish(t, &Git{Remote: "origin", Branch: "gh-pages", SiteDir: site}, siteOf("b", scope))
		r.place().mustHold(t, siteOf("b", scope))
		git(t, root, "config", scope, "--unset", "http.extraHeader")
	}
}
