package site

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"benchsite/generator/internal/answer/overview"
	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/input/ids"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/render/theme"
	"benchsite/generator/internal/site/facet"
)

// Input is all that a site is made from.
type Input struct {
	Config config.Config
	Runs   []*run.Run // sorted by id
	// Addresses are the further ids that lead to runs.
	Addresses map[string][]*run.Run
	// Files is the site's folder, or nil when there are only results. It must
	// stay readable for as long as files are rendered.
	Files   fs.FS
	Version string
	Drafts  bool // include the articles that are marked as drafts
	// Lost counts the files and records that should have become runs and did not.
	Lost int
}

// QueryData returns the runs as queries read them.
func (input Input) QueryData() *query.Data {
	data := query.NewData(input.Runs, input.Config.Compare.Threshold)
	data.Addresses, data.Currency = input.Addresses, input.Config.Currency
	return data
}

// A File is one file of the output.
type File struct {
	Path string // with slashes, from the site's root
	// Render appends the content to a buffer. It is safe for concurrent use.
	Render func(*bytes.Buffer) error
}

// A Site is a plan of files.
type Site struct {
	Input
	theme  *theme.Theme
	chrome chrome
	facets facet.Set
	// data returns the runs as queries need them, and names what names each among all.
	data  func() *query.Data
	names func() func(*run.Run) setup.Label
	// introduction is content/index.md or the file that the settings name, or nil.
	introduction *article
	diffs        diffs
	// frames holds those that pages share, by template and scripts.
	frames sync.Map

	files []File
	// taken holds the lower-case paths of the files, and of their folders with
	// a slash, as some file systems ignore case.
	taken    map[string]bool
	problems []*diag.Problem
}

// New plans a site. Its error is a fault of the theme; a fault that costs only
// one page is among the site's Problems.
func New(input Input) (*Site, error) {
	answers := startAnswers(input)
	s, err := Empty(input)
	if err != nil {
		return nil, err
	}
	s.facets = facet.New(s.Runs)
	s.planAssets()
	s.planDiffs() // Before the runs, whose pages then find their diffs' outcomes known.
	s.planRuns()
	s.planCards()
	ofRuns := len(s.files)
	s.planHome()
	s.planExplore()
	s.planGroups()
	s.planCompare()
	s.planAnswers(answers)
	s.planNotFound()
	// The user's own files come last, so that they are told of any clash.
	s.planStatic()
	s.planContent()
	s.planSitemap()
	s.planAddresses()
	s.planLinks()
	// The few large files go first, so that no core is left with one at the end.
	s.files = slices.Concat(s.files[ofRuns:], s.files[:ofRuns])
	return s, nil
}

// Empty returns a site without files, which can render single pages.
func Empty(input Input) (*Site, error) {
	loaded, err := theme.Load(input.Files, input.Config.Theme)
	if err != nil {
		return nil, err
	}
	input.Config.Title = cmp.Or(input.Config.Title, overview.Subject(input.Runs), "Benchmarks")
	s := &Site{Input: input, theme: loaded, chrome: newChrome(input), data: sync.OnceValue(input.QueryData), taken: map[string]bool{}}
	s.diffs = diffs{rules: DiffRules(input.Config, input.Runs...), paths: map[runPair]string{}, ofRun: map[*run.Run][]runPair{}, fellFrom: map[*run.Run]*run.Run{}}
	s.names = sync.OnceValue(func() func(*run.Run) setup.Label { return namer(input.Runs) })
	return s, nil
}

// find returns the run that an id means, as a command would.
func (s *Site) find(id string) (*run.Run, error) {
	r, err := ids.Index{Runs: s.Runs, Addresses: s.Addresses}.Find(id)
	if r == nil && err == nil {
		err = fmt.Errorf("no run has the id %q; 'benchsite check' lists the ids", id)
	}
	return r, err
}

// Files returns the planned files, in a fixed order.
func (s *Site) Files() []File { return s.files }

// Problems returns what is wrong with the site's own files, by their paths
// inside the site.
func (s *Site) Problems() []*diag.Problem { return s.problems }

// add plans a file.
func (s *Site) add(path string, render func(*bytes.Buffer) error) {
	s.files = append(s.files, File{path, render})
	lower := strings.ToLower(path)
	s.taken[lower] = true
	for i, c := range lower {
		if c == '/' {
			s.taken[lower[:i+1]] = true
		}
	}
}

// addBytes plans a file whose content is at hand.
func (s *Site) addBytes(path string, content []byte) {
	s.add(path, func(buf *bytes.Buffer) error {
		buf.Write(content)
		return nil
	})
}

// claim reports whether the user's file source may be published at path, and
// records a problem when it may not.
func (s *Site) claim(source, path string) bool {
	lower := strings.ToLower(path)
	clash := s.taken[lower] || s.taken[lower+"/"]
	for i, c := range lower {
		clash = clash || (c == '/' && s.taken[lower[:i]])
	}
	if clash {
		s.problems = append(s.problems, &diag.Problem{
			File: source, What: "the site has something else at " + path, Cure: "rename this file",
		})
	}
	return !clash
}

// namer returns a function that names each of runs by what tells it from the others.
func namer(runs []*run.Run) func(*run.Run) setup.Label {
	names := make(map[*run.Run]setup.Label, len(runs))
	for i, label := range setup.Labels(runs) {
		names[runs[i]] = label
	}
	return func(r *run.Run) setup.Label { return names[r] }
}
