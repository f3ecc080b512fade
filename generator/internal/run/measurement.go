package run

// A Phase says what a cell's total speed counts. Phases are never compared.
type Phase string

// The phases, in the order that pages show them.
const (
	Prefill  Phase = "prefill"    // prompt tokens a second
	Decode   Phase = "decode"     // output tokens a second while generating
	EndToEnd Phase = "end_to_end" // output tokens a second over wall time
)

// Phases lists every phase in the order that pages show them.
var Phases = []Phase{Prefill, Decode, EndToEnd}

// Label returns the phase as a heading.
func (p Phase) Label() string {
	switch p {
	case Prefill:
		return "Prefill"
	case Decode:
		return "Decode"
	case EndToEnd:
		return "End to end"
	}
	return string(p)
}

// A Status says whether a cell has numbers and whether to trust them.
type Status string

// The statuses, from best to least informative.
const (
	Valid        Status = "valid"         // measured as stated
	Suspect      Status = "suspect"       // has numbers and a reason to doubt them; never ranked
	Error        Status = "error"         // tried and failed; no numbers
	OverCapacity Status = "over_capacity" // would not fit the KV cache
	NotRun       Status = "not_run"       // planned and absent for another reason
)

// Statuses lists every status from best to least informative.
var Statuses = []Status{Valid, Suspect, Error, OverCapacity, NotRun}

// Label returns the status as a table shows it.
func (s Status) Label() string {
	switch s {
	case Valid:
		return "Valid"
	case Suspect:
		return "Suspect"
	case Error:
		return "Error"
	case OverCapacity:
		return "Over capacity"
	case NotRun:
		return "Not run"
	}
	return string(s)
}

// HasNumbers reports whether a cell of this status carries figures.
func (s Status) HasNumbers() bool { return s == Valid || s == Suspect }

// Cache is the state of the server's prompt cache while a cell was measured.
// It is empty when the tool does not say.
type Cache string

// The known cache states.
const (
	Warm Cache = "warm" // the prompt was cached, so TTFT mostly excludes prefill
	Cold Cache = "cold" // TTFT includes prefill
)

// A Measurement is one cell of a run.
type Measurement struct {
	Key
	// MeanLengths is set when the key's lengths are measured means, which match
	// more loosely than stated ones.
	MeanLengths bool `json:"mean_lengths,omitempty"`
	// Tool is set only in a run that several tools measured.
	Tool string `json:"tool,omitempty"`
	// Workload tells apart cells that share a key and are not repeats, such as
	// "tg32" and "tg128". It is short and fit for a heading.
	Workload string `json:"workload,omitempty"`
	Cache    Cache  `json:"cache,omitempty"`

	Status Status `json:"status"`
	Reason string `json:"reason,omitempty"`
	Figures

	// Repeats holds each measurement of a cell that was measured more than
	// once. The cell's own figures are then their medians: see [Combine].
	Repeats []Measurement `json:"repeats,omitempty"`
}

// Figures are the numbers of a cell. The run's footnotes say whether its
// latencies are medians or means.
type Figures struct {
	TotalTPS          Number `json:"total_tps,omitzero"`
	PerRequestTPS     Number `json:"per_request_tps,omitzero"`
	TTFTMs            Number `json:"ttft_ms,omitzero"`
	ITLMs             Number `json:"itl_ms,omitzero"`
	ActiveRequests    Number `json:"active_requests,omitzero"`
	CompletedRequests Number `json:"completed_requests,omitzero"`
	OutputTokens      Number `json:"output_tokens,omitzero"`
	DurationS         Number `json:"duration_s,omitzero"`

	FailedRequests Number `json:"failed_requests,omitzero"`
	PromptTokens   Number `json:"prompt_tokens,omitzero"` // real mean length of one prompt
	TTFTP99Ms      Number `json:"ttft_p99_ms,omitzero"`
	ITLP99Ms       Number `json:"itl_p99_ms,omitzero"`
	LatencyMs      Number `json:"latency_ms,omitzero"`       // of a whole request
	RequestsPerS   Number `json:"requests_per_s,omitzero"`   // achieved, not offered
	TotalTPSStddev Number `json:"total_tps_stddev,omitzero"` // over the tool's own repetitions
	PowerW         Number `json:"power_w,omitzero"`          // measured mean draw of the server's GPUs
	AcceptLength   Number `json:"accept_length,omitzero"`    // tokens per speculative step
	AcceptRate     Number `json:"accept_rate,omitzero"`      // share of drafted tokens kept, 0 to 1
}

// A Figure names one field of [Figures].
type Figure struct {
	Name  string // as in run.json and CSV
	Field func(*Figures) *Number
}

// AllFigures lists the fields of [Figures] in order.
var AllFigures = []Figure{
	{"total_tps", func(f *Figures) *Number { return &f.TotalTPS }},
	{"per_request_tps", func(f *Figures) *Number { return &f.PerRequestTPS }},
	{"ttft_ms", func(f *Figures) *Number { return &f.TTFTMs }},
	{"itl_ms", func(f *Figures) *Number { return &f.ITLMs }},
	{"active_requests", func(f *Figures) *Number { return &f.ActiveRequests }},
	{"completed_requests", func(f *Figures) *Number { return &f.CompletedRequests }},
	{"output_tokens", func(f *Figures) *Number { return &f.OutputTokens }},
	{"duration_s", func(f *Figures) *Number { return &f.DurationS }},
	{"failed_requests", func(f *Figures) *Number { return &f.FailedRequests }},
	{"prompt_tokens", func(f *Figures) *Number { return &f.PromptTokens }},
	{"ttft_p99_ms", func(f *Figures) *Number { return &f.TTFTP99Ms }},
	{"itl_p99_ms", func(f *Figures) *Number { return &f.ITLP99Ms }},
	{"latency_ms", func(f *Figures) *Number { return &f.LatencyMs }},
	{"requests_per_s", func(f *Figures) *Number { return &f.RequestsPerS }},
	{"total_tps_stddev", func(f *Figures) *Number { return &f.TotalTPSStddev }},
	{"power_w", func(f *Figures) *Number { return &f.PowerW }},
	{"accept_length", func(f *Figures) *Number { return &f.AcceptLength }},
	{"accept_rate", func(f *Figures) *Number { return &f.AcceptRate }},
}
