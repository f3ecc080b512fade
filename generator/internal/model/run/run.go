package run

// Schema is the version of the run.json format that this package models.
const Schema = 1

// A Run is one setup and everything that was measured on it. Empty fields are
// unknown. Once the catalog has returned a Run, nothing changes it.
type Run struct {
	Schema int    `json:"schema"`
	ID     string `json:"id,omitempty"`
	Title  string `json:"title,omitempty"`
	// Label is the short name in legends and column heads.
	Label string `json:"label,omitempty"`
	// Variant is the words of the run's path that tell it from the other runs
	// of its model, where no metadata explains them.
	Variant string `json:"variant,omitempty"`
	// Aliases are further ids, whose addresses lead to this run.
	Aliases []string `json:"aliases,omitempty"`
	// Date is "2006-01-02" or "2006-01-02T15:04:05", with an offset only when
	// the source gave one.
	Date     string   `json:"date,omitempty"`
	Tags     []string `json:"tags,omitempty"`
	Baseline string   `json:"baseline,omitempty"` // id of the run to compare with
	Notes    string   `json:"notes,omitempty"`    // Markdown

	Model    Model    `json:"model"`
	Hardware Hardware `json:"hardware"`
	Engine   Engine   `json:"engine"`
	Launch   Launch   `json:"launch"`
	// Settings are the owner's own dimensions, sorted by name. They count as
	// launch settings do.
	Settings []Setting `json:"settings,omitempty"`
	Tool     Tool      `json:"tool"`
	Method   Method    `json:"method,omitzero"`
	Extra    []Fact    `json:"extra,omitempty"`
	// Scores are the owner's numbers about the whole run, such as an accuracy.
	Scores map[string]float64 `json:"scores,omitempty"`
	// OwnMetrics describes the scores, figures and formulas of the run's site.
	// All its runs share the one list.
	OwnMetrics []OwnMetric `json:"-"`
	Resume     Resume      `json:"resume,omitzero"`

	// Warnings are caveats for the reader of the page, as whole sentences.
	Warnings     []string      `json:"warnings"`
	Measurements []Measurement `json:"measurements"`
	// FailedAttempts are the failures of which no cell is known. A run that has
	// one may have no measurements.
	FailedAttempts []Attempt `json:"failed_attempts,omitempty"`

	// ModelSize is the count of parameters that a log gives, such as "6.7B". It is
	// set only while results are read, to tell apart models of one name.
	ModelSize string `json:"-"`
}

// An Attempt is a start of the tool that ended in a failure.
type Attempt struct {
	Reason string `json:"reason"`
}

// A Fact is a row of a card.
type Fact struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Model says what was served.
type Model struct {
	Name     string `json:"name,omitempty"`
	Repo     string `json:"repo,omitempty"`
	Revision string `json:"revision,omitempty"`
	// Served is the name that clients asked for, which is often an alias.
	Served string `json:"served,omitempty"`
	// ParamsB and ActiveB count billions of parameters: all, and those that one token uses.
	ParamsB Number `json:"params_b,omitzero"`
	ActiveB Number `json:"active_b,omitzero"`
	SizeGB  Number `json:"size_gb,omitzero"` // of the weights
}

// Hardware describes the machine that ran the engine.
type Hardware struct {
	Type         string `json:"type,omitempty"`
	GPU          string `json:"gpu,omitempty"`
	GPUCount     int    `json:"gpu_count,omitempty"`
	VRAMGB       Number `json:"vram_gb,omitzero"` // of one GPU
	CPU          string `json:"cpu,omitempty"`
	RAMGB        Number `json:"ram_gb,omitzero"`
	OS           string `json:"os,omitempty"`
	Driver       string `json:"driver,omitempty"`
	PowerLimitW  Number `json:"power_limit_w,omitzero"`  // of one GPU; a setting, never a measurement
	PricePerHour Number `json:"price_per_hour,omitzero"` // of the whole machine
	// Detected lists the JSON names of the fields that the benchmark client
	// recorded about its own machine, as opposed to those a person stated.
	Detected []string `json:"detected,omitempty"`
}

// Engine describes the inference server.
type Engine struct {
	Name         string `json:"name,omitempty"`
	Version      string `json:"version,omitempty"`
	Quantization string `json:"quantization,omitempty"`
	Backend      string `json:"backend,omitempty"`
	Repository   string `json:"repository,omitempty"`
	Build        string `json:"build,omitempty"` // container image or commit
}

// Launch says how the engine was started.
type Launch struct {
	Command string            `json:"command,omitempty"`
	Env     map[string]string `json:"env,omitempty"`
	// Settings are parsed from Command and Env or recorded by the tool, sorted
	// by name. A setting that is absent is unknown, not at its default.
	Settings []Setting `json:"settings,omitempty"`
}

// A Setting is one launch option under its canonical name, such as
// "tensor-parallel-size", "speculative-config.method" or "env.NCCL_P2P_LEVEL".
type Setting struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	// Incidental marks ports, hosts, paths and the like, which do not affect speed.
	Incidental bool `json:"incidental,omitempty"`
	// Open marks a value that the command leaves undecided, such as "$TP". It is
	// unknown, and so never equal to another.
	Open bool `json:"open,omitempty"`
}

// Tool names the benchmark that measured a run.
type Tool struct {
	Name    string `json:"name,omitempty"`
	Version string `json:"version,omitempty"`
}

// Method says how a run was measured and what its numbers mean.
type Method struct {
	// Sustained is set when decode cells held their load for a fixed time.
	Sustained bool `json:"sustained,omitempty"`
	// MaxOutput is the cap on a decode request's output tokens.
	MaxOutput int `json:"max_output,omitempty"`
	// KVBudget is the KV cache size, in tokens, that decided which cells fit.
	KVBudget int `json:"kv_budget,omitempty"`
	// Facts are further rows of the Run card, such as "Decode test".
	Facts     []Fact     `json:"facts,omitempty"`
	Footnotes []Footnote `json:"footnotes,omitempty"`
}

// TotalIsOutput begins the part of a general footnote that is untrue of prefill.
// Stored runs hold these words, so they cannot change.
const TotalIsOutput = "Total tok/s is output"

// A Footnote explains the numbers of one phase or, with no phase, the table of
// all measurements.
type Footnote struct {
	Phase Phase `json:"phase,omitempty"`
	// Tool is set only in a run that several tools measured.
	Tool string `json:"tool,omitempty"`
	Text string `json:"text"`
}

// Differ reports whether two facts are both known and not the same.
func Differ(a, b string) bool { return a != "" && b != "" && a != b }
