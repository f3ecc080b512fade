package generator

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/deliver/project"
	"benchsite/generator/internal/input/catalog"
	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/input/disk"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/runner"
	"benchsite/generator/internal/runner/chat"
)

// RunOptions are the options of [Run]. A zero value takes the default, or what
// the server says of itself. Lengths are in tokens, written like "512" or "32k".
type RunOptions struct {
	Streams
	// Site is the folder that holds results/; "." by default.
	Site string
	// Name is the run's folder under results/, by default made from the model,
	// the engine and the time.
	Name  string
	Title string

	// URL is the address of an OpenAI-compatible server.
	URL string
	// APIKeyEnv names the environment variable that holds the server's key:
	// by default BENCHSITE_API_KEY.
	APIKeyEnv string
	// Launch is a shell command that starts the server, in Site. In it and in
	// URL, "{port}" stands for a free port.
	Launch       string
	StartTimeout time.Duration

	// These override what is detected.
	Model         string
	Engine        string
	EngineVersion string
	ContextLimit  string
	KVBudget      string
	RequestLimit  int
	GPUs          []int // indexes, as nvidia-smi, rocm-smi or amd-smi shows them
	NoHardware    bool  // the server is on loopback, yet on another machine

	Contexts        []string
	PrefillContexts []string // by default the Contexts; 0 adds none
	// PrefillDepths are cached lengths that each of the PrefillContexts, then 2k
	// by default, is read on top of.
	PrefillDepths []string
	Concurrency   []int
	Duration      time.Duration // of each decode window
	MaxTokens     string
	Repeats       int
	// Prompts are the workloads of decode: "prose" (the default), "code", "json",
	// and paths of JSON lines files, whose text is never saved.
	Prompts         []string
	DistinctPrompts bool
	Temperature     *float64
	Timeout         time.Duration // for one request

	// Resume completes the saved run of this Name, or adds cells to it. On a
	// complete run, it tries the cells that were not expected to fit.
	Resume bool
	// DryRun shows the plan, and neither launches, generates nor writes anything.
	DryRun bool
	// Declared measures what is missing of the benchmarks in benchsite.toml.
	// It heeds no other option but Site and DryRun.
	Declared bool
}

// Run measures a live server into a folder under results/. It saves each cell
// as it finishes, and never overwrites a run.
func Run(ctx context.Context, opts RunOptions) error {
	site := cmp.Or(opts.Site, ".")
	if !disk.IsFolder(site) {
		return fmt.Errorf("%s is not a folder; name the site to measure into, or start one with 'benchsite init'", site)
	}
	if opts.Declared {
		return runDeclared(ctx, site, opts.DryRun, opts.Streams)
	}
	benchmark, faults := opts.benchmark()
	if len(faults) > 0 {
		return usagef("--%s %s", strings.ReplaceAll(faults[0].Key, "_", "-"), faults[0].What)
	}
	if _, err := chat.New(opts.URL, "", nil); err != nil && opts.Launch == "" {
		return usagef("%v", err)
	}
	if opts.Resume && opts.Name == "" {
		return usagef("--resume needs the --name of the run")
	}
	options, err := runnerOptions(ctx, site, opts.DryRun, opts.Streams)
	if err != nil {
		return err
	}
	options.Benchmark = benchmark
	if opts.Resume {
		options.Mode = runner.Resume
	}
	return runner.Run(ctx, options)
}

// runnerOptions returns what every benchmark of a site has in common.
func runnerOptions(ctx context.Context, site string, dryRun bool, streams Streams) (options runner.Options, err error) {
	options = runner.Options{
		Site: site, Results: filepath.Join(site, "results"), DryRun: dryRun, Version: Version(),
		Out: streams.stdout(), Progress: streams.stderr(), Terminal: terminalOf(streams.stderr()),
	}
	if settings := config.Load(site); settings.Results != "" { // A build reports its problems.
		options.Results, err = catalog.ResultsFolder(catalog.Options{Site: site})
	} else {
		warnOfHiding(ctx, streams, site, options.Results)
	}
	return options, err
}

// warnOfHiding tells the owner of a bare folder of results what a results/ in it will do.
func warnOfHiding(ctx context.Context, s Streams, site, results string) {
	if !project.Missing(results) {
		return
	}
	// The folder may be a whole home, and this is only a courtesy.
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	if ids, _ := RunIDs(ctx, site); len(ids) > 0 {
		s.report(&diag.Problem{
			File: results, Warning: true,
			What: "once this exists, the site leaves out the " + units.Count(len(ids), "run") + " outside it",
			Cure: "move all results there, or pass --results " + text.ShellWord(site) + " to the other commands",
		})
	}
}

// benchmark returns the options as a declaration, and what is wrong with them.
func (opts *RunOptions) benchmark() (config.Benchmark, []config.Fault) {
	var faults []config.Fault
	lengths := func(key string, texts ...string) []config.Tokens {
		tokens := make([]config.Tokens, len(texts))
		for i, text := range texts {
			if err := tokens[i].UnmarshalText([]byte(text)); err != nil {
				faults = append(faults, config.Fault{Key: key, What: err.Error()})
			}
		}
		return tokens
	}
	limit := func(key, text string) config.Tokens {
		tokens := lengths(key, cmp.Or(text, "0"))[0]
		if tokens == 0 && text != "" {
			faults = append(faults, config.Fault{Key: key, What: "must be more than 0"})
		}
		return tokens
	}
	b := config.Benchmark{
		Name: opts.Name, Title: opts.Title,
		URL: opts.URL, APIKeyEnv: opts.APIKeyEnv, Launch: opts.Launch, StartTimeout: opts.StartTimeout,
		Model: opts.Model, Engine: opts.Engine, EngineVersion: opts.EngineVersion,
		ContextLimit: limit("context_limit", opts.ContextLimit), KVBudget: limit("kv_budget", opts.KVBudget),
		RequestLimit: opts.RequestLimit, GPUs: opts.GPUs, NoHardware: opts.NoHardware,
		Contexts: lengths("contexts", opts.Contexts...), PrefillContexts: lengths("prefill_contexts", opts.PrefillContexts...),
		PrefillDepths: lengths("prefill_depths", opts.PrefillDepths...),
		Concurrency:   opts.Concurrency, Duration: opts.Duration, MaxTokens: limit("max_tokens", opts.MaxTokens), Repeats: opts.Repeats,
		Prompts: opts.Prompts, DistinctPrompts: opts.DistinctPrompts, Temperature: opts.Temperature, Timeout: opts.Timeout,
	}
	return b, append(faults, b.Faults()...)
}
