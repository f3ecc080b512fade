package generator

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"benchsite/generator/internal/catalog"
	"benchsite/generator/internal/diag"
	"benchsite/generator/internal/preview"
	"benchsite/generator/internal/units"
	"benchsite/generator/internal/watch"
)

// DefaultAddr is where [Serve] listens unless told otherwise.
const DefaultAddr = "127.0.0.1:1414"

// ServeOptions are the options of [Serve].
type ServeOptions struct {
	Streams
	Site    string // the site's folder; by default the current one
	Results string // by default the site's results/, or else the site itself
	Addr    string // "HOST:PORT"; by default DefaultAddr
	Drafts  bool   // include the runs that are marked as drafts
	Poll    bool   // look for changes at intervals, where the system reports none
}

// Serve previews a site over HTTP and follows changes to its inputs. It writes
// no file. Once the site is up it prints the address to Stdout; from then on a
// broken input is only reported, and Serve returns nil when ctx ends.
func Serve(ctx context.Context, opts ServeOptions) error {
	listener, err := listen(cmp.Or(opts.Addr, DefaultAddr))
	if err != nil {
		return err
	}
	defer listener.Close()
	live := &liveSite{ServeOptions: opts, url: localURL(listener), server: preview.NewServer()}

	// Watching comes before reading, so that no change falls in between.
	watcher, err := live.watch()
	if err != nil {
		return err
	}
	defer watcher.Close()
	runs, err := live.start(ctx)
	if err != nil {
		return err
	}
	fmt.Fprintf(opts.stdout(), "Serving %s at %s (Ctrl-C stops it).\n", units.Count(runs, "run"), live.url)

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return live.server.Serve(ctx, listener) })
	for watcher.Wait(ctx) == nil {
		live.refresh(ctx)
	}
	return group.Wait()
}

func listen(addr string) (net.Listener, error) {
	listener, err := net.Listen("tcp", addr)
	if _, malformed := errors.AsType[*net.AddrError](err); malformed {
		return nil, usagef("--addr %q is not HOST:PORT; write it like %s", addr, DefaultAddr)
	}
	if opErr, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fmt.Errorf("cannot listen on %s: %w; choose another address with --addr, where port 0 takes any free one", addr, opErr.Err)
	}
	return listener, err
}

// localURL returns the address at which a browser on this machine finds listener.
func localURL(listener net.Listener) string {
	addr := listener.Addr().(*net.TCPAddr)
	if addr.IP.IsUnspecified() {
		return fmt.Sprintf("http://localhost:%d/", addr.Port)
	}
	return "http://" + addr.String() + "/"
}

// A liveSite keeps a preview server in step with a site's folder.
type liveSite struct {
	ServeOptions
	url        string
	server     *preview.Server
	cache      catalog.Cache
	known      map[diag.Problem]bool // the problems of the last load
	lastReport string
}

func (l *liveSite) catalogOptions() catalog.Options {
	return catalog.Options{Site: l.Site, Results: l.Results, Drafts: l.Drafts, Cache: &l.cache}
}

func (l *liveSite) watch() (*watch.Watcher, error) {
	results, err := catalog.ResultsFolder(l.catalogOptions())
	if err != nil {
		return nil, err
	}
	folders := []string{cmp.Or(l.Site, ".")}
	if l.Results != "" {
		folders = append(folders, results)
	}
	return watch.New(watch.Options{Folders: folders, Poll: l.Poll, OnFallback: func(err error) {
		fmt.Fprintf(l.stderr(), "Now looking for changes twice a second: %v\n", err)
	}}), nil
}

// start loads the site for the first time, and returns the number of its runs.
func (l *liveSite) start(ctx context.Context) (int, error) {
	opts, bar := l.catalogOptions(), l.newProgressBar("Reading results", time.Now())
	opts.Progress = func(_, total int) { bar.step(total) }
	runs, problems, err := l.load(ctx, opts)
	bar.erase()
	reportProblems(l.stderr(), l.unreported(problems))
	return runs, err
}

// refresh loads the site again after a change, and says how that went.
func (l *liveSite) refresh(ctx context.Context) {
	runs, problems, err := l.load(ctx, l.catalogOptions())
	if ctx.Err() != nil {
		return
	}
	var report bytes.Buffer
	reportProblems(&report, l.unreported(problems))
	if err != nil {
		l.server.Fail(err, problems)
		fmt.Fprintf(&report, "%s\nThe last good site stays up.\n", diag.Printable(err.Error()))
	} else {
		fmt.Fprintf(&report, "Rebuilt %s.\n", units.Count(runs, "run"))
	}
	// A log inside the site is itself a change, and would otherwise feed itself.
	if isTerminal(l.Stderr) || report.String() != l.lastReport {
		fmt.Fprint(l.stderr(), &report)
	}
	l.lastReport = report.String()
}

// load reads and plans the site, and shows it unless that fails.
func (l *liveSite) load(ctx context.Context, opts catalog.Options) (runs int, _ []*diag.Problem, _ error) {
	loaded, err := readSite(ctx, opts)
	if err != nil {
		return 0, nil, err
	}
	if err := loaded.usable(false); err != nil {
		return 0, loaded.Problems, err
	}
	if loaded.Config.BaseURL != "" {
		loaded.Config.BaseURL = l.url // Absolute links are to stay in the preview.
	}
	// Requests may use a plan after the next has replaced it, so closing it is
	// left to the garbage collector.
	planned, err := planSite(loaded)
	if err != nil {
		return 0, loaded.Problems, err
	}
	problems := slices.Concat(loaded.Problems, planned.problems)
	return len(loaded.Runs), problems, l.server.Show(planned.files, problems)
}

// unreported returns the problems that the load before did not have.
func (l *liveSite) unreported(problems []*diag.Problem) []*diag.Problem {
	var fresh []*diag.Problem
	known := make(map[diag.Problem]bool, len(problems))
	for _, problem := range problems {
		if known[*problem] = true; !l.known[*problem] {
			fresh = append(fresh, problem)
		}
	}
	l.known = known
	return fresh
}
