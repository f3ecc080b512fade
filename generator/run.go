package generator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"benchsite/generator/internal/config"
	"benchsite/generator/internal/runner"
	"benchsite/generator/internal/runner/chat"
	"benchsite/generator/internal/runner/progress"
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
	// by default BENCHSITE_API_KEY, or else OPENAI_API_KEY.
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
	GPUs          []int // indexes, as nvidia-smi or rocm-smi shows them
	NoHardware    bool  // the server is on loopback, yet on another machine

	Contexts        []string
	PrefillContexts []string // by default the Contexts; 0 adds none
	Concurrency     []int
	Duration        time.Duration // of each decode window
	MaxTokens       string
	Repeats         int
	DistinctPrompts bool
	Temperature     *float64
	Timeout         time.Duration // for one request

	// Resume completes the saved run of this Name, or adds cells to it.
	Resume bool
	// DryRun shows the plan, and neither launches, generates nor writes anything.
	DryRun bool
	// Declared measures what is missing of the benchmarks in benchsite.toml.
	// It heeds no other option but Site and DryRun.
	Declared bool
}

// Run measures a live server into a folder under results/. It saves each cell
// as it finishes, and never overwrites a run.
func Run(ctx context.Context, o RunOptions) error {
	site := cmp.Or(o.Site, ".")
	if info, err := os.Stat(site); err != nil || !info.IsDir() {
		return fmt.Errorf("%s is not a folder; name the site to measure into, or start one with 'benchsite init'", site)
	}
	if o.Declared {
		return runDeclared(ctx, site, o.DryRun, o.Streams)
	}
	benchmark, faults := o.benchmark()
	if len(faults) > 0 {
		return usagef("--%s %s", strings.ReplaceAll(faults[0].Key, "_", "-"), faults[0].What)
	}
	if _, err := chat.New(o.URL, "", nil); err != nil && o.Launch == "" {
		return usagef("%v", err)
	}
	options := runnerOptions(site, benchmark, o.DryRun, o.Streams)
	if o.Resume && o.Name == "" {
		return usagef("--resume needs the --name of the run")
	} else if o.Resume {
		options.Mode = runner.Resume
	}
	return runner.Run(ctx, options)
}

// runDeclared measures the site's declared benchmarks. One that fails does not
// hold up the rest: in a sweep, some values may well be too much for the machine.
func runDeclared(ctx context.Context, site string, dryRun bool, streams Streams) error {
	settings, problems := config.Load(site)
	// Even a warning stops it: a mistyped key could spend hours on the wrong thing.
	if len(problems) > 0 {
		reportProblems(streams.stderr(), problems)
		return fmt.Errorf("nothing was measured; mend %s first", config.FileName)
	}
	if len(settings.Benchmarks) == 0 {
		fmt.Fprintf(streams.stderr(), "warning: nothing to measure; declare a [[benchmark]] in %s\n", config.FileName)
	}
	var failures []error
	for _, declared := range settings.Benchmarks {
		for _, benchmark := range declared.Runs() {
			options := runnerOptions(site, benchmark, dryRun, streams)
			options.Mode = runner.Complete
			if err := runner.Run(ctx, options); ctx.Err() != nil {
				return ctx.Err()
			} else if err != nil {
				fmt.Fprintf(streams.stderr(), "Benchmark %s failed.\n", benchmark.Name)
				failures = append(failures, fmt.Errorf("benchmark %s: %w", benchmark.Name, err))
			}
		}
	}
	return errors.Join(failures...)
}

func runnerOptions(site string, benchmark config.Benchmark, dryRun bool, streams Streams) runner.Options {
	return runner.Options{
		Benchmark: benchmark, Site: site, DryRun: dryRun, Version: Version(),
		Out: streams.stdout(), Progress: streams.stderr(), Terminal: terminalOf(streams.stderr()),
	}
}

// terminalOf returns nil unless w is a terminal.
func terminalOf(w io.Writer) progress.Terminal {
	file, ok := w.(*os.File)
	if !ok || !isTerminal(w) {
		return nil
	}
	return func() (columns, rows int) {
		columns, rows, _ = term.GetSize(int(file.Fd()))
		return cmp.Or(max(columns, 0), 80), cmp.Or(max(rows, 0), 24)
	}
}

// benchmark returns the options as a declaration, and what is wrong with them.
func (o *RunOptions) benchmark() (config.Benchmark, []config.Fault) {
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
		Name: o.Name, Title: o.Title,
		URL: o.URL, APIKeyEnv: o.APIKeyEnv, Launch: o.Launch, StartTimeout: o.StartTimeout,
		Model: o.Model, Engine: o.Engine, EngineVersion: o.EngineVersion,
		ContextLimit: limit("context_limit", o.ContextLimit), KVBudget: limit("kv_budget", o.KVBudget),
		RequestLimit: o.RequestLimit, GPUs: o.GPUs, NoHardware: o.NoHardware,
		Contexts: lengths("contexts", o.Contexts...), PrefillContexts: lengths("prefill_contexts", o.PrefillContexts...),
		Concurrency: o.Concurrency, Duration: o.Duration, MaxTokens: limit("max_tokens", o.MaxTokens), Repeats: o.Repeats,
		DistinctPrompts: o.DistinctPrompts, Temperature: o.Temperature, Timeout: o.Timeout,
	}
	return b, append(faults, b.Faults()...)
}
