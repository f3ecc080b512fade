package host

import (
	"context"
	"fmt"
	"math"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/shirou/gopsutil/v4/cpu"
	platform "github.com/shirou/gopsutil/v4/host"
	"github.com/shirou/gopsutil/v4/mem"

	"benchsite/generator/internal/run"
)

// A Machine is this computer as an inference server uses it.
type Machine struct {
	Hardware run.Hardware

	query func(context.Context) []gpu
	used  []int // indexes of the server's GPUs
}

// Inspect describes this machine, leaving out what it cannot find. The
// server's GPUs are those at the given indexes or, with none, those that hold
// something; so its model should be loaded.
func Inspect(ctx context.Context, indexes []int) (*Machine, error) {
	m := &Machine{Hardware: run.Hardware{CPU: processor(ctx), OS: system(ctx)}}
	if memory, err := mem.VirtualMemoryWithContext(ctx); err == nil {
		m.Hardware.RAMGB = gigabytes(run.Positive(float64(memory.Total)))
	}
	if runtime.GOOS == "darwin" && runtime.GOARCH == "arm64" {
		m.Hardware.Type, m.Hardware.GPUCount = "Unified memory", 1
		m.Hardware.GPU, _, _ = strings.Cut(m.Hardware.CPU, " (") // One chip is both.
	}
	for _, query := range []func(context.Context) []gpu{nvidiaGPUs, amdGPUs} {
		if gpus := choose(query(ctx), indexes); len(gpus) > 0 {
			m.adopt(query, gpus)
			break
		}
	}
	for _, index := range indexes {
		if !slices.Contains(m.used, index) {
			return nil, fmt.Errorf("neither nvidia-smi nor rocm-smi lists a GPU %d; give indexes as they show them", index)
		}
	}
	m.Hardware.Detected = knownFields(m.Hardware)
	return m, nil
}

// choose returns the GPUs that a server runs on.
func choose(gpus []gpu, indexes []int) []gpu {
	const idleBytes = 256 << 20 // less than a driver's context and any model
	return slices.DeleteFunc(gpus, func(g gpu) bool {
		if len(indexes) > 0 {
			return !slices.Contains(indexes, g.index)
		}
		return g.usedBytes.Or(idleBytes) < idleBytes
	})
}

func (m *Machine) adopt(query func(context.Context) []gpu, gpus []gpu) {
	h, first := &m.Hardware, gpus[0]
	h.Type, h.GPUCount, h.Driver = "Discrete GPU", len(gpus), first.driver
	h.VRAMGB, h.PowerLimitW = gigabytes(first.totalBytes), first.limitW
	var names []string
	for _, g := range gpus {
		m.used, names = append(m.used, g.index), append(names, g.name)
		// These are figures of one GPU, so they must be true of each.
		if gigabytes(g.totalBytes) != gigabytes(first.totalBytes) {
			h.VRAMGB = run.Number{}
		}
		if g.limitW != first.limitW {
			h.PowerLimitW = run.Number{}
		}
	}
	m.query, h.GPU = query, first.name
	if slices.ContainsFunc(names, func(name string) bool { return name != first.name }) {
		h.GPU, h.GPUCount = strings.Join(names, " + "), 0 // A count would multiply the list.
	}
	if !first.totalBytes.Known() {
		h.Type = "" // It may share the system's memory.
	}
}

// Power returns the present draw of the server's GPUs in watts. It is missing
// unless every one of them tells.
func (m *Machine) Power(ctx context.Context) run.Number {
	if m.query == nil {
		return run.Number{}
	}
	gpus, total := choose(m.query(ctx), m.used), 0.0
	if len(gpus) != len(m.used) {
		return run.Number{}
	}
	for _, g := range gpus {
		total += g.drawW.Or(math.NaN())
	}
	return run.Positive(total)
}

func processor(ctx context.Context) string {
	infos, err := cpu.InfoWithContext(ctx)
	if err != nil || len(infos) == 0 || infos[0].ModelName == "" {
		return ""
	}
	name := strings.Join(strings.Fields(cpuNoise.ReplaceAllString(infos[0].ModelName, "")), " ")
	if cores, err := cpu.CountsWithContext(ctx, false); err == nil && cores > 0 {
		name += fmt.Sprintf(" (%dC)", cores)
	}
	return name
}

var (
	cpuNoise   = regexp.MustCompile(`\((R|TM)\)|(\d+-Core )?Processor`)
	prettyName = regexp.MustCompile(`(?m)^PRETTY_NAME="?([^"\n]+)`)
)

func system(ctx context.Context) string {
	release, _ := os.ReadFile("/etc/os-release") // Only Linux has it.
	if match := prettyName.FindSubmatch(release); match != nil {
		return string(match[1])
	}
	name, _, version, err := platform.PlatformInformationWithContext(ctx)
	if err != nil {
		return ""
	}
	return strings.TrimSpace(strings.Replace(name, "darwin", "macOS", 1) + " " + version)
}

func gigabytes(bytes run.Number) run.Number {
	return run.Positive(math.Round(bytes.Or(0)/(1<<30)*10) / 10)
}

func knownFields(h run.Hardware) []string {
	var names []string
	for name, known := range map[string]bool{
		"type": h.Type != "", "gpu": h.GPU != "", "gpu_count": h.GPUCount > 0, "vram_gb": h.VRAMGB.Known(),
		"cpu": h.CPU != "", "ram_gb": h.RAMGB.Known(), "os": h.OS != "",
		"driver": h.Driver != "", "power_limit_w": h.PowerLimitW.Known(),
	} {
		if known {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}
