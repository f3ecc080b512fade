package generator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"

	"golang.org/x/sync/errgroup"

	"benchsite/generator/internal/deliver/preview"
	"benchsite/generator/internal/deliver/watch"
	"benchsite/generator/internal/input/catalog"
	"benchsite/generator/internal/input/disk"
	"benchsite/generator/internal/model/units"
)

const defaultAddr = "127.0.0.1:1414"

// ServeOptions are the options of [Serve].
type ServeOptions struct {
	Streams
	Site    string // the site's folder; by default the current one
	Results string // by default the site's results/, or else the site itself
	Addr    string // "HOST:PORT"; by default 127.0.0.1:1414
	Drafts  bool   // include the runs and articles that are marked as drafts
	Poll    bool   // look for changes at intervals, where the system reports none
}

// Serve previews a site over HTTP and follows changes to its inputs. It writes
// no file. Once the site is up it prints the address to Stdout; from then on a
// broken input is only reported, and Serve returns nil when ctx ends.
func Serve(ctx context.Context, opts ServeOptions) error {
	listener, err := listen(cmp.Or(opts.Addr, defaultAddr))
	if err != nil {
		return err
	}
	defer listener.Close()
	live := &preview.Live{
		Server: preview.NewServer(), URL: localURL(listener), Version: Version(), Log: opts.stderr(), Terminal: isTerminal(opts.Stderr),
		Load: catalog.Options{Site: opts.Site, Results: opts.Results, Drafts: opts.Drafts, Cache: new(disk.Cache)},
	}

	// Watching comes before reading, so that no change falls in between.
	watcher, err := opts.watch()
	if err != nil {
		return err
	}
	defer watcher.Close()
	loaded, err := opts.read(ctx, live.Load)
	if err == nil {
		err = live.Start(loaded)
	}
	if err != nil {
		return err
	}
	fmt.Fprintf(opts.stdout(), "Serving %s at %s (Ctrl-C stops it).\n", units.Count(len(loaded.Runs), "run"), live.URL)

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return live.Serve(ctx, listener) })
	for watcher.Wait(ctx) == nil {
		live.Refresh(ctx)
	}
	return group.Wait()
}

func (opts ServeOptions) watch() (*watch.Watcher, error) {
	results, err := catalog.ResultsFolder(catalog.Options{Site: opts.Site, Results: opts.Results})
	if err != nil {
		return nil, err
	}
	folders := []string{cmp.Or(opts.Site, ".")}
	if opts.Results != "" {
		folders = append(folders, results)
	}
	return watch.New(watch.Options{Folders: folders, Poll: opts.Poll, OnFallback: func(err error) {
		fmt.Fprintf(opts.stderr(), "Now looking for changes twice a second: %v\n", err)
	}}), nil
}

func listen(addr string) (net.Listener, error) {
	listener, err := net.Listen("tcp", addr)
	if _, malformed := errors.AsType[*net.AddrError](err); malformed {
		return nil, usagef("--addr %q is not HOST:PORT; write it like %s", addr, defaultAddr)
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
