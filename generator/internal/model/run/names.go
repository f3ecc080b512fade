package run

import (
	"cmp"
	"regexp"
	"strconv"
)

// Label returns the best name that is known for the model, or "".
func (m Model) Label() string { return cmp.Or(m.Name, m.Repo, m.Served) }

// Label returns the GPUs as a title names them, such as "2× RTX 3090 24GB", or
// the CPU of a machine without any, or "".
func (h Hardware) Label() string {
	if h.GPU == "" {
		return h.CPU
	}
	label := h.GPU
	if h.GPUCount > 1 {
		label = strconv.Itoa(h.GPUCount) + "× " + label
	}
	if gb, ok := h.VRAMGB.Get(); ok && !namesMemory(h.GPU) {
		label += " " + strconv.FormatFloat(gb, 'f', 0, 64) + "GB"
	}
	return label
}

// namesMemory reports whether a GPU's name has a size in it, as "A100 80GB" has.
func namesMemory(gpu string) bool { return memorySize.MatchString(gpu) }

var memorySize = regexp.MustCompile(`(?i)\d ?Gi?B\b`)

// Heading returns the run's title: its own, else "MODEL on GPU", else its id.
func (r *Run) Heading() string {
	if r.Title != "" {
		return r.Title
	}
	model, hardware := cmp.Or(r.Model.Label(), r.ID), r.Hardware.Label()
	if hardware == "" {
		return model
	}
	return model + " on " + hardware
}

// PhaseLabel returns the heading of a phase as this run measured it.
func (r *Run) PhaseLabel(p Phase) string {
	if p == Decode && r.Method.Sustained {
		return "Sustained decode"
	}
	return p.Label()
}

// ToolOf returns the name of the tool that measured one of the run's cells.
func (r *Run) ToolOf(m *Measurement) string { return cmp.Or(m.Tool, r.Tool.Name) }
