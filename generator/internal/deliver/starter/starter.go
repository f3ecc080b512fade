package starter

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"text/template"
)

//go:embed templates
var templates embed.FS

// A File is a file of a new site.
type File struct {
	Path     string
	template string
}

// The files of a site.
var (
	Settings     = []File{{"benchsite.toml", "benchsite.toml"}, {".gitignore", "gitignore"}}
	Introduction = File{"content/index.md", "index.md"}
)

// Defaults returns the defaults.toml of a folder of results inside the site.
func Defaults(results string) File { return File{path.Join(results, "defaults.toml"), "defaults.toml"} }

// A Host is a service that builds and serves a site on each push.
type Host struct {
	Name     string
	Pipeline File
	// Setup is what its owner must do once, outside the repository.
	Setup string
}

var hosts = []Host{
	{"github", File{".github/workflows/benchsite.yml", "github.yml"},
		`In the repository's Settings, under Pages, choose "GitHub Actions" as the source.`},
	{"gitlab", File{".gitlab-ci.yml", "gitlab.yml"},
		"Push to the default branch; the address then shows under Deploy, Pages."},
	{"cloudflare", File{".github/workflows/benchsite-cloudflare.yml", "cloudflare.yml"},
		"Create the Pages project and the two secrets that the top of the workflow names."},
	{"netlify", File{"netlify.toml", "netlify.toml"},
		"Link the repository to a Netlify project."},
}

// Values fill in the files.
type Values struct {
	// Source is the git URL from which pipelines install benchsite, or "".
	Source string
	// Intro is the README that introduces the site, or "".
	Intro string
	// Rules describe the results that the site has, and Offers are commented ones.
	Rules, Offers string
}

// plainURL needs no escaping in YAML, TOML or a shell, and holds no password.
var plainURL = regexp.MustCompile(`^(https?://|file://|git://|ssh://(git@)?|git@)[\w.:/~+%-]+$`)

// Check returns an error if the values must not be written to a pipeline.
func (v Values) Check() error {
	if v.Source != "" && !plainURL.MatchString(v.Source) {
		return errors.New("--source must be a git URL without credentials, like https://example.com/benchsite.git")
	}
	return nil
}

// Create fills in the file and passes it to [Create].
func (f File) Create(site *os.Root, values Values) (created bool, err error) {
	// Workflows use the usual delimiters themselves.
	all := template.Must(template.New("").Delims("{%", "%}").ParseFS(templates, "templates/*"))
	var content bytes.Buffer
	if err := all.ExecuteTemplate(&content, f.template, values); err != nil {
		return false, err
	}
	return Create(site, f.Path, content.Bytes())
}

// Create writes a file into a site's folder and reports whether it did: it
// leaves alone anything that is already at the path.
func Create(site *os.Root, name string, content []byte) (created bool, err error) {
	if _, err := site.Lstat(name); err == nil {
		return false, nil
	}
	if err := site.MkdirAll(path.Dir(name), 0o777); err != nil {
		return false, err
	}
	out, err := site.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	_, err = out.Write(content)
	if err = errors.Join(err, out.Close()); err != nil {
		_ = site.Remove(name) // Half a file would be kept by the next try.
	}
	return err == nil, err
}

// FindHost returns the host of a name.
func FindHost(name string) (Host, error) {
	var names []string
	for _, host := range hosts {
		if strings.EqualFold(host.Name, name) {
			return host, nil
		}
		names = append(names, host.Name)
	}
	return Host{}, fmt.Errorf("there is no pipeline for %q; use %s", name, strings.Join(names, ", "))
}
