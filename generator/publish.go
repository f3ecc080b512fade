package generator

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/deliver/output"
	"benchsite/generator/internal/deliver/project"
	"benchsite/generator/internal/deliver/publish"
	"benchsite/generator/internal/input/catalog"
	"benchsite/generator/internal/model/units"
)

// PublishOptions are the options of [Publish]. At most one of Dir, Git and S3
// is set; with none, the target is the one in benchsite.toml.
type PublishOptions struct {
	Streams
	Site    string // the site's folder; by default the current one
	Results string // by default the site's results/, or else the site itself
	BaseURL string // overrides base_url of benchsite.toml

	Dir      string // a folder
	Git      string // the name of a remote, a URL or a path
	Branch   string // of Git; by default gh-pages
	S3       string // "s3://BUCKET/PREFIX"
	Endpoint string // of S3; by default the environment's or the AWS profile's, or else Amazon's

	// DryRun lists what would change, and changes nothing.
	DryRun bool
	// Overwrite lets the site replace files of a branch or a bucket that
	// benchsite did not write.
	Overwrite bool
	// AllowRemoval lets published figures go although their file is still there.
	AllowRemoval bool
}

// Publish builds a site and sends it to a folder, a git branch or a bucket. If
// any input is broken it sends nothing.
func Publish(ctx context.Context, opts PublishOptions) error {
	if err := checkBaseURL(&opts.BaseURL); err != nil {
		return err
	}
	target, err := opts.target()
	if err != nil {
		return err
	}
	p := &publishing{PublishOptions: opts, publishTarget: target, start: time.Now()}
	planned, err := BuildOptions{Streams: opts.Streams, Site: opts.Site, Results: opts.Results, BaseURL: opts.BaseURL}.plan(ctx)
	if err != nil {
		return err
	}
	defer planned.Close()
	if err := project.FailOnErrors(planned.AllProblems()); err != nil {
		return fmt.Errorf("nothing was published: %w", err)
	}
	if p.ledger, err = publish.NewLedger(planned.Catalog); err != nil {
		return err
	}
	p.loaded, p.files = planned.Project, p.measured(append(planned.Output, output.File{Path: publish.LedgerName, Render: p.ledger.Encode}))
	if target.remote == nil {
		return p.toFolder(ctx)
	}
	return p.toRemote(ctx)
}

// A publishing is one call of [Publish].
type publishing struct {
	PublishOptions
	publishTarget
	start  time.Time
	loaded *project.Project
	ledger publish.Ledger
	files  []output.File
	sizes  map[string]int64
}

// measured returns files that note their sizes as they are rendered.
func (p *publishing) measured(files []output.File) []output.File {
	var mu sync.Mutex
	p.sizes = make(map[string]int64, len(files))
	return lists.Mapped(files, func(file output.File) output.File {
		return output.File{Path: file.Path, Render: func(buf *bytes.Buffer) error {
			err := file.Render(buf)
			mu.Lock()
			defer mu.Unlock()
			p.sizes[file.Path] = int64(buf.Len())
			return err
		}}
	})
}

// refuseLoss fails if figures that are published would go without their owner's word.
func (p *publishing) refuseLoss(published publish.Ledger) error {
	losses := p.ledger.Losses(p.loaded.Catalog, published)
	if len(losses) == 0 || p.AllowRemoval {
		return nil
	}
	p.report(losses...)
	return errors.New("nothing was published, as figures would be lost; to remove them, delete or exclude their files, or pass --allow-removal")
}

func (p *publishing) write(ctx context.Context, dir string) (output.Stats, error) {
	stats, err := p.writeSite(ctx, dir, p.files, p.start)
	if err == nil {
		p.warn(publish.Limits(p.sizes)...)
	}
	return stats, err
}

func (p *publishing) toFolder(ctx context.Context) error {
	if err := checkOutput(p.folder, p.loaded.Dir, p.Results); err != nil {
		return err
	}
	published, _ := os.ReadFile(filepath.Join(p.folder, publish.LedgerName)) // A new target has none.
	if err := p.refuseLoss(publish.ParseLedger(published)); err != nil {
		return err
	}
	if !p.DryRun {
		stats, err := p.write(ctx, p.folder)
		if err == nil {
			p.sumUp(p.folder, stats)
		}
		return err
	}
	changes, err := output.Preview(ctx, p.folder, p.files)
	if err != nil {
		return err
	}
	p.warn(publish.Limits(p.sizes)...)
	p.tell(p.folder, &publish.Plan{Add: changes.Add, Change: changes.Change, Remove: changes.Remove, Unchanged: changes.Unchanged})
	return nil
}

func (p *publishing) toRemote(ctx context.Context) error {
	dir, err := os.MkdirTemp("", "benchsite-publish-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if _, err := p.write(ctx, dir); err != nil {
		return err
	}
	built, err := publish.Read(os.DirFS(dir))
	if err != nil {
		return err
	}
	if git, ok := p.remote.(*publish.Git); ok {
		for _, file := range p.loaded.FilesThatAre(catalog.Read) {
			if path, err := filepath.Rel(p.loaded.Dir, file.Path); err == nil {
				git.Sources = append(git.Sources, filepath.ToSlash(path))
			}
		}
	}
	bar := p.newProgressBar("Sending files", p.start)
	plan, err := p.remote.Publish(ctx, built, publish.Options{
		DryRun: p.DryRun, Overwrite: p.Overwrite,
		Vet: p.refuseLoss,
		Progress: func(done, total int) {
			bar.step(total)
			// A log gets a line for each tenth of a slow upload.
			if !isTerminal(p.Stderr) && time.Since(p.start) > progressDelay && done*10/total > (done-1)*10/total {
				fmt.Fprintf(p.stderr(), "Sending files: %s of %s\n", units.Int(done), units.Int(total))
			}
		},
	})
	bar.erase()
	if err != nil {
		return err
	}
	if len(plan.Spared) > 0 {
		p.warn(fmt.Sprintf("kept %s that the site no longer has, as someone else may have written there (%s); delete by hand what is stale",
			units.Count(len(plan.Spared), "file"), publish.Sample(plan.Spared)))
	}
	p.tell(p.remote.String(), plan)
	return nil
}

func (p *publishing) warn(warnings ...string) {
	for _, warning := range warnings {
		p.report(&diag.Problem{What: warning, Warning: true})
	}
}

func (p *publishing) tell(target string, plan *publish.Plan) {
	if p.DryRun {
		list := func(verb string, paths []string) {
			for _, path := range slices.Sorted(slices.Values(paths)) {
				fmt.Fprintf(p.stdout(), "%-6s %s\n", verb, diag.Printable(path))
			}
		}
		list("add", plan.Add)
		list("change", plan.Change)
		list("remove", plan.Remove)
	}
	p.sumUp(target, output.Stats{Written: len(plan.Add) + len(plan.Change), Unchanged: plan.Unchanged, Removed: len(plan.Remove)})
}

func (p *publishing) sumUp(target string, stats output.Stats) {
	runs := units.Count(len(p.loaded.Runs), "run")
	written, unchanged, removed := units.Count(stats.Written, "file"), units.Int(stats.Unchanged), units.Int(stats.Removed)
	switch {
	case stats.Written+stats.Removed == 0:
		fmt.Fprintf(p.stdout(), "Nothing changed: %s is up to date with %s.\n", target, runs)
	case p.DryRun:
		fmt.Fprintf(p.stdout(), "Would publish %s to %s: %s to write, %s unchanged, %s to remove.\n", runs, target, written, unchanged, removed)
		return
	default:
		fmt.Fprintf(p.stdout(), "Published %s to %s: %s written, %s unchanged, %s removed.\n", runs, target, written, unchanged, removed)
	}
	if address := p.loaded.Config.BaseURL; address != "" {
		fmt.Fprintln(p.stdout(), address)
	}
}
