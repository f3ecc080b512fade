package formats

import (
	"strings"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/model/run"
)

// idleGPU is the utilisation, in percent, below which a GPU served no model.
const idleGPU = 10

// servedLocally reports whether the server ran on the client's machine. A
// server on loopback that left the GPUs idle is at the far end of a tunnel.
func servedLocally(doc field) bool {
	return mask.IsLoopback(doc.text("metadata.server", "startup_diagnostics.server_url")) &&
		doc.number("hardware_run_summary.gpu_util_max_pct").Or(100) >= idleGPU
}

// allGPUsUsed reports whether a summary, which is over all the machine's GPUs,
// shows that none was spare: of n GPUs, a spare one holds the means to (n-1)/n.
func allGPUsUsed(summary field) bool {
	n := summary.number("gpu_count").Or(0)
	busy, filled := summary.number("gpu_util_avg_pct").Or(0), summary.number("vram_used_avg_pct").Or(0)
	withSpare := 100 * (n - 1) / n
	return n >= 1 && busy >= idleGPU && (busy > withSpare || filled > withSpare && busy > withSpare*0.8)
}

func (x *matrix) hardware() run.Hardware {
	var h run.Hardware
	query := x.doc.get("startup_diagnostics.nvidia_smi_query")
	if !x.local || query.number("returncode").Or(0) != 0 {
		return h
	}
	var names, drivers, limits []string
	for line := range strings.Lines(query.get("stdout").Text()) {
		// index, name, driver, bus, PCIe generation, PCIe width, power limit
		if columns := strings.SplitN(line, ",", 8); len(columns) == 7 && len(names) < maxAxis {
			names, drivers, limits = append(names, clip(columns[1])), append(drivers, clip(columns[2])), append(limits, clip(columns[6]))
		}
	}
	setGPUs(&h, names)
	h.Driver = common(drivers)
	h.PowerLimitW = plausible(text.NumberIn(common(limits)))
	if h.GPUCount > 0 {
		summary := x.doc.get("hardware_run_summary")
		if !summary.has("vram_total_mb") {
			summary = x.doc.get("results").first().get("hardware_summary")
		}
		h.VRAMGB = gigabytes(summary.number("vram_total_mb").Over(summary.number("gpu_count")))
	}
	if x.mayHaveSpareGPUs() {
		setListedGPUs(&h, names)
	}
	markDetected(&h)
	return h
}

// mayHaveSpareGPUs reports whether the machine's load is what it would be with an idle card.
func (x *matrix) mayHaveSpareGPUs() bool {
	summary := x.doc.get("hardware_run_summary")
	if !x.local || summary.count("gpu_count") < 2 || allGPUsUsed(summary) {
		return false
	}
	// The summary of the whole run includes the pauses between its cells.
	for c := range x.doc.get("results").items() {
		if allGPUsUsed(c.get("hardware_summary")) {
			return false
		}
	}
	return true
}
