package inferencebench

import (
	"strings"

	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// servedLocally reports whether the server ran on the client's machine. A
// server on loopback that left the GPUs idle is at the far end of a tunnel.
func servedLocally(doc reader.Field) bool {
	return mask.IsLoopback(doc.TextAt("metadata.server", "startup_diagnostics.server_url")) &&
		doc.Number("hardware_run_summary.gpu_util_max_pct").Or(100) >= reader.IdleGPU
}

// allGPUsUsed reports whether a summary, which is over all the machine's GPUs,
// shows that none was spare: of n GPUs, a spare one holds the means to (n-1)/n.
func allGPUsUsed(summary reader.Field) bool {
	n := summary.Number("gpu_count").Or(0)
	busy, filled := summary.Number("gpu_util_avg_pct").Or(0), summary.Number("vram_used_avg_pct").Or(0)
	withSpare := 100 * (n - 1) / n
	return n >= 1 && busy >= reader.IdleGPU && (busy > withSpare || filled > withSpare && busy > withSpare*0.8)
}

func (x *matrix) hardware() run.Hardware {
	var h run.Hardware
	query := x.doc.At("startup_diagnostics.nvidia_smi_query")
	if !x.local || query.Number("returncode").Or(0) != 0 {
		return h
	}
	var names, drivers, limits []string
	for line := range strings.Lines(query.At("stdout").Text()) {
		// index, name, driver, bus, PCIe generation, PCIe width, power limit
		if columns := strings.SplitN(line, ",", 8); len(columns) == 7 && len(names) < reader.MaxAxis {
			names, drivers, limits = append(names, pasted.Clip(columns[1])), append(drivers, pasted.Clip(columns[2])), append(limits, pasted.Clip(columns[6]))
		}
	}
	reader.SetGPUs(&h, names)
	h.Driver = reader.Common(drivers)
	h.PowerLimitW = reader.Plausible(units.NumberIn(reader.Common(limits)))
	if h.GPUCount > 0 {
		summary := x.doc.At("hardware_run_summary")
		if !summary.Has("vram_total_mb") {
			summary = x.doc.At("results").First().At("hardware_summary")
		}
		h.VRAMGB = reader.Gigabytes(summary.Number("vram_total_mb").Over(summary.Number("gpu_count")))
	}
	if x.mayHaveSpareGPUs() {
		reader.SetListedGPUs(&h, names)
	}
	reader.MarkDetected(&h)
	return h
}

// mayHaveSpareGPUs reports whether the machine's load is what it would be with an idle card.
func (x *matrix) mayHaveSpareGPUs() bool {
	summary := x.doc.At("hardware_run_summary")
	if !x.local || summary.Count("gpu_count") < 2 || allGPUsUsed(summary) {
		return false
	}
	// The summary of the whole run includes the pauses between its cells.
	for c := range x.doc.At("results").List() {
		if allGPUsUsed(c.At("hardware_summary")) {
			return false
		}
	}
	return true
}

// listedGPUs returns a name for each card in a list, and a figure if all have the same.
func listedGPUs(list reader.Field, name, figure string) ([]string, run.Number) {
	var names []string
	var figures []run.Number
	for gpu := range list.List() {
		for range min(max(gpu.Count("gpuCount", "count"), 1), reader.MaxAxis-len(names)) {
			names, figures = append(names, gpu.TextAt(name, "name")), append(figures, gpu.Number(figure))
		}
	}
	return names, reader.Common(figures)
}
