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
	Test
	// StatedWorkload is set when a person named the workload. Its cells of one
	// load are then one row, whatever their measured mean lengths.
	StatedWorkload bool  `json:"stated_workload,omitempty"`
	Cache          Cache `json:"cache,omitempty"`

	Status Status `json:"status"`
	Reason string `json:"reason,omitempty"`
	Figures
	// OwnFigures are those that the owner's rules read, by name.
	OwnFigures map[string]float64 `json:"figures,omitempty"`
	// Computed holds the results of the site's formulas, which are never stored.
	Computed map[string]float64 `json:"-"`

	// Repeats holds each measurement of a cell that was measured more than
	// once. The cell's own figures are then their medians: see [Combine].
	Repeats []Measurement `json:"repeats,omitempty"`
}
