package config

import (
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"benchsite/generator/internal/base/slug"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/model/units"
)

// A Benchmark says how to measure a server. Values that are left out take the
// runner's defaults, or what the server says of itself.
type Benchmark struct {
	Name     string   `toml:"name"` // of the folder under results/
	Title    string   `toml:"title"`
	Notes    string   `toml:"notes"`
	Tags     []string `toml:"tags"`
	Baseline string   `toml:"baseline"`

	URL       string `toml:"url"`
	APIKeyEnv string `toml:"api_key_env"`
	// Launch is a shell command that starts the server and stays in the foreground.
	Launch       string        `toml:"launch"`
	StartTimeout time.Duration `toml:"start_timeout"`
	// Sweep gives the values of each {placeholder}: see [Benchmark.Runs].
	Sweep   map[string][]string `toml:"sweep"`
	swept   map[string]string
	secrets []mask.Finding // among the swept values

	Model         string `toml:"model"`
	Engine        string `toml:"engine"`
	EngineVersion string `toml:"engine_version"`
	ContextLimit  Tokens `toml:"context_limit"`
	KVBudget      Tokens `toml:"kv_budget"`
	RequestLimit  int    `toml:"request_limit"`
	GPUs          []int  `toml:"gpus"`
	NoHardware    bool   `toml:"no_hardware"`

	Contexts        []Tokens      `toml:"contexts"`
	PrefillContexts []Tokens      `toml:"prefill_contexts"`
	PrefillDepths   []Tokens      `toml:"prefill_depths"`
	Concurrency     []int         `toml:"concurrency"`
	Duration        time.Duration `toml:"duration"`
	MaxTokens       Tokens        `toml:"max_tokens"`
	Repeats         int           `toml:"repeats"`
	// Prompts are generated kinds, and paths of JSON lines files.
	Prompts         []string      `toml:"prompts"`
	DistinctPrompts bool          `toml:"distinct_prompts"`
	Temperature     *float64      `toml:"temperature"`
	Timeout         time.Duration `toml:"timeout"`
}

// Tokens is a length that may be written like "16k".
type Tokens int

// UnmarshalText implements [encoding.TextUnmarshaler].
func (t *Tokens) UnmarshalText(text []byte) error {
	n, err := units.ParseTokens(strings.ReplaceAll(string(text), "_", ""))
	*t = Tokens(n)
	return err
}

// engines lists the values of [Benchmark.Engine].
var engines = []string{"vllm", "sglang", "llama.cpp", "ollama", "generic"}

// promptKinds lists the values of [Benchmark.Prompts] that are not files.
var promptKinds = []string{"prose", "code", "json"}

// IsPromptFile reports whether an item of [Benchmark.Prompts] is a path.
func IsPromptFile(source string) bool { return strings.ContainsAny(source, `./\`) }

// PromptName returns the workload that an item of [Benchmark.Prompts] is measured as.
func PromptName(source string) string {
	name := filepath.Base(source)
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// PortPlaceholder stands in a launch command and a URL for a free port.
const PortPlaceholder = "{port}"

// Limits that keep a slip of the finger from exhausting the machine.
const (
	maxContext = 16 << 20
	maxStreams = 16 << 10
	maxRepeats = 100
	maxAxis    = 64
)

var (
	runName      = regexp.MustCompile(`^[\pL\pN]([\pL\pN._-]{0,198}[\pL\pN])?$`)
	variableName = regexp.MustCompile(`^[A-Za-z_]\w*$`)
)

// A Fault is a wrong value of a [Benchmark].
type Fault struct {
	Key  string // as in benchsite.toml
	What string // reads on from the key
}

// Faults returns what is wrong with the values of one run.
func (b *Benchmark) Faults() []Fault {
	var faults []Fault
	check := func(ok bool, key, format string, args ...any) {
		if !ok {
			faults = append(faults, Fault{key, fmt.Sprintf(format, args...)})
		}
	}
	launchesOnPort := strings.Contains(b.Launch, PortPlaceholder)
	check(b.Name == "" || runName.MatchString(b.Name), "name", "%q cannot name a folder; use letters and digits, with - . or _ between them", b.Name)
	check(b.URL != "" || launchesOnPort, "url", "is missing; give the server's address, or a launch command with {port} in it")
	check(launchesOnPort || !strings.Contains(b.URL, PortPlaceholder), "url", "has {port}, which no launch command listens on; use it in both")
	check(b.APIKeyEnv == "" || variableName.MatchString(b.APIKeyEnv), "api_key_env", "takes the name of an environment variable, never the key")
	check(b.Engine == "" || slices.Contains(engines, b.Engine), "engine", "%q is unknown; use one of %s", b.Engine, strings.Join(engines, ", "))
	check(within(b.Contexts, 0, maxContext), "contexts", "takes up to %d lengths from 0 to 16m", maxAxis)
	check(within(b.PrefillContexts, 0, maxContext), "prefill_contexts", "takes up to %d lengths from 0 to 16m", maxAxis)
	check(within(b.PrefillDepths, 0, maxContext), "prefill_depths", "takes up to %d lengths from 0 to 16m", maxAxis)
	check(len(b.PrefillDepths) == 0 || !slices.Equal(b.PrefillContexts, []Tokens{0}), "prefill_depths", "needs a prompt to read on top; give prefill contexts above 0, or leave them out")
	check(within(b.Concurrency, 1, maxStreams), "concurrency", "takes up to %d numbers from 1 to %d", maxAxis, maxStreams)
	check(b.Prompts == nil || len(b.Prompts) > 0, "prompts", "is empty; list some, or leave it out")
	for i, source := range b.Prompts {
		name, file := PromptName(source), IsPromptFile(source)
		check(file || slices.Contains(promptKinds, source), "prompts", "%q is unknown; use %s, or a file such as mine.jsonl", source, strings.Join(promptKinds, ", "))
		check(!file || name != "" && !slices.Contains(promptKinds, name), "prompts", "%q needs a name of its own, which will name its workload; rename the file", source)
		check(!slices.ContainsFunc(b.Prompts[:i], func(earlier string) bool { return PromptName(earlier) == name }),
			"prompts", "names %q twice; list it once, or rename one file", name)
	}
	check(within(b.GPUs, 0, math.MaxInt), "gpus", "takes indexes from 0")
	check(b.Duration == 0 || b.Duration >= 100*time.Millisecond && b.Duration <= 24*time.Hour, "duration", "must be from 100ms to 24h")
	check(b.MaxTokens == 0 || b.MaxTokens >= 8, "max_tokens", "must be 8 or more, since a shorter reply shows no decoding")
	check(b.Repeats >= 0 && b.Repeats <= maxRepeats, "repeats", "must be from 1 to %d", maxRepeats)
	check(b.Temperature == nil || *b.Temperature >= 0 && *b.Temperature <= 2, "temperature", "must be from 0 to 2")
	check(b.Timeout >= 0, "timeout", "must not be negative")
	check(b.StartTimeout >= 0, "start_timeout", "must not be negative")
	check(b.ContextLimit >= 0, "context_limit", "must not be negative")
	check(b.KVBudget >= 0, "kv_budget", "must not be negative")
	check(b.RequestLimit >= 0, "request_limit", "must not be negative")
	return faults
}

func within[T ~int](values []T, low, high T) bool {
	return len(values) <= maxAxis && !slices.ContainsFunc(values, func(v T) bool { return v < low || v > high })
}

// benchmarks returns the declarations that are sound.
func (v *validator) benchmarks(declared []Benchmark) []Benchmark {
	var good []Benchmark
	taken := map[string]bool{}
	for i, b := range declared {
		faults := b.declarationFaults(taken)
		for _, fault := range faults {
			v.fail(fmt.Sprintf("benchmark.%d.%s", i, fault.Key), "benchmark."+fault.Key+" "+fault.What, "")
		}
		if len(faults) == 0 {
			good = append(good, b)
		}
	}
	return good
}

// declarationFaults checks every run of a declaration, and takes their names.
func (b *Benchmark) declarationFaults(taken map[string]bool) []Fault {
	if b.Name == "" {
		return []Fault{{"name", "is missing; it names the run's folder under results/"}}
	}
	if faults := b.sweepFaults(); len(faults) > 0 {
		return faults
	}
	for _, one := range b.Runs() {
		if faults := one.Faults(); len(faults) > 0 {
			return faults
		}
		if taken[slug.Of(one.Name)] {
			return []Fault{{"name", fmt.Sprintf("gives two runs the name %q; make names and swept values differ in their letters or digits", one.Name)}}
		}
		taken[slug.Of(one.Name)] = true
	}
	return nil
}
