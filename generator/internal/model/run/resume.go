package run

// Resume is what the runner must find unchanged, beyond the rest of a [Run], to
// go on with it. Only the runner reads it, and it is not published.
type Resume struct {
	DurationS       float64      `json:"duration_s"` // of each decode window
	Repeats         int          `json:"repeats"`
	DistinctPrompts bool         `json:"distinct_prompts,omitempty"`
	PrefillDepths   []int        `json:"prefill_depths,omitempty"`
	Temperature     Number       `json:"temperature,omitzero"`
	PromptFiles     []PromptFile `json:"prompt_files,omitempty"`

	ContextLimit int  `json:"context_limit,omitempty"`
	RequestLimit int  `json:"request_limit,omitempty"`
	CacheOff     bool `json:"cache_off,omitempty"`
	Gateway      bool `json:"gateway,omitempty"`
	// Reported is the rest of what the server says of its configuration, under its own names.
	Reported map[string]string `json:"reported,omitempty"`

	Sittings int `json:"sittings,omitempty"` // set once there are several
}

// A PromptFile tells one file of the owner's prompts from another, without any of its text.
type PromptFile struct {
	Workload    string `json:"workload"`
	Prompts     int    `json:"prompts"`
	Fingerprint string `json:"fingerprint"`
}
