package run

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// A Test is what tells apart the cells that share a [Key] and are not repeats.
// Package units writes it for people, as "chat, tg128".
type Test struct {
	// Workload is only ever a name that a person or a tool gave.
	Workload string `json:"workload,omitempty"`
	// ReplyLength is how many tokens a test of prefill or decode asked for.
	ReplyLength int        `json:"reply_length,omitempty"`
	Conditions  Conditions `json:"conditions,omitzero"`
}

// Conditions are the rarer things that set a test apart. Most cells have none.
type Conditions struct {
	// Part is the tool's name for the test, where a person gave the workload another.
	Part string `json:"part,omitempty"`
	// Prompt and Depth split a context that another test splits differently.
	Prompt int `json:"prompt,omitempty"`
	Depth  int `json:"depth,omitempty"`

	Arrivals   Arrivals `json:"arrivals,omitempty"`
	RampFrom   Number   `json:"ramp_from,omitzero"` // requests a second
	RampTo     Number   `json:"ramp_to,omitzero"`
	Burstiness float64  `json:"burstiness,omitempty"`
	// Together counts the requests of a test without a limit, which all start at once.
	Together int `json:"together,omitempty"`
	// AtMost caps the requests at once of a test whose load is a rate.
	AtMost int `json:"at_most,omitempty"`

	UnknownPrompt bool `json:"unknown_prompt,omitempty"` // the tool does not say how long prompts were
	UnknownLoad   bool `json:"unknown_load,omitempty"`
	// About is how many requests ran at once, by the timings, under an unknown load.
	About int `json:"about,omitempty"`

	// These are set only where the files of one run differ in them. Setup
	// names the facts of the cell's own file, as "b9187" does.
	Setup     string `json:"setup,omitempty"`
	Cache     Cache  `json:"cache,omitempty"`
	MaxOutput int    `json:"max_output,omitempty"`
}

// Arrivals says how requests started, if not at a steady load.
type Arrivals string

// The ways for requests to arrive.
const (
	Poisson      Arrivals = "poisson"
	Trace        Arrivals = "trace"
	Ramp         Arrivals = "ramp"
	SeveralLoads Arrivals = "several_loads"
)

// AllArrivals lists the ways for requests to arrive.
var AllArrivals = []Arrivals{Poisson, Trace, Ramp, SeveralLoads}

// Reply names the reply's length as llama.cpp's tools do, "tg128", or returns "".
func (t Test) Reply() string {
	if t.ReplyLength == 0 {
		return ""
	}
	return "tg" + strconv.Itoa(t.ReplyLength)
}

// Order sorts tests by how their names begin. Sections are numbered in this
// order, and embeds refer to those numbers.
func (t Test) Order(other Test) int {
	if t == other {
		return 0
	}
	a, b := t.Reply(), other.Reply()
	order := cmp.Or(
		strings.Compare(cmp.Or(t.Conditions.Setup, t.Workload, a), cmp.Or(other.Conditions.Setup, other.Workload, b)),
		strings.Compare(t.Workload, other.Workload), strings.Compare(a, b))
	if order != 0 {
		return order
	}
	return strings.Compare(fmt.Sprintf("%#v", t.Conditions), fmt.Sprintf("%#v", other.Conditions))
}
