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

	"benchsite/generator/internal/model/run"
)

// UnifiedMemory is the type of a machine whose GPU shares the memory of its CPU.
const UnifiedMemory = "Unified memory"

// A Machine is this computer as an inference server uses it.
type Machine struct {
	Hardware run.Hardware

	query tool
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
		m.Hardware.Type, m.Hardware.GPUCount = UnifiedMemory, 1
		m.Hardware.GPU, _, _ = strings.Cut(m.Hardware.CPU, " (") // One chip is both.
	}
	for _, query := range tools() {
		if gpus := choose(query(ctx), indexes); len(gpus) > 0 {
			m.adopt(query, gpus)
			break
		}
	}
	for _, index := range indexes {
		if !slices.Contains(m.used, index) {
			return nil, fmt.Errorf("none of nvidia-smi, rocm-smi and amd-smi lists a GPU %d; give indexes as they show them", index)
		}
	}
	m.Hardware.Detected = knownFields(m.Hardware)
	return m, nil
}

// choose returns the GPUs that a server runs on.
func choose(gpus []gpu, indexes []int) []gpu {
	if len(indexes) > 0 {
		return slices.DeleteFunc(gpus, func(g gpu) bool { return !slices.Contains(indexes, g.index) })
	}
	const idleBytes = 256 << 20 // less than a driver's context and any model
	gpus = slices.DeleteFunc(gpus, func(g gpu) bool { return g.memoryInUse().Or(g.usedBytes.Or(idleBytes)) < idleBytes })
	// Beside a busy card, the processor's own GPU only drives the screen.
	if cards := slices.DeleteFunc(slices.Clone(gpus), func(g gpu) bool { return g.unified }); len(cards) > 0 {
		return cards
	}
	return gpus
}

func (m *Machine) adopt(query tool, gpus []gpu) {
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
	switch {
	case first.unified && len(gpus) == 1:
		h.Type, h.VRAMGB = UnifiedMemory, run.Number{}
		// The system does not count what the firmware set aside for an AMD GPU.
		if first.borrowedBytes.Known() {
			h.RAMGB = gigabytes(sum(h.RAMGB.Times(1<<30), first.totalBytes))
		}
	case !first.totalBytes.Known(), slices.ContainsFunc(gpus, func(g gpu) bool { return g.unified }):
		h.Type = ""
	}
}

// A State is how the server's GPUs are doing at one moment. A figure is missing
// unless every one of them tells.
type State struct {
	PowerW, MemoryGB run.Number // of all together
	TemperatureC     run.Number // of the hottest
	ClockMHz         run.Number // of the slowest
	Throttled        run.Number // 1 if any is slowed by heat, else 0
}

// State reads the server's GPUs, if a tool lists them all.
func (m *Machine) State(ctx context.Context) (State, bool) {
	if m.query == nil {
		return State{}, false
	}
	gpus := choose(m.query(ctx), m.used)
	if len(gpus) != len(m.used) {
		return State{}, false
	}
	// A missing figure becomes NaN, which sums, max and min all pass on.
	power, memory, temperature, clock, throttled := 0.0, 0.0, 0.0, math.Inf(1), 0.0
	for _, g := range gpus {
		power += g.drawW.Or(math.NaN())
		memory += g.memoryInUse().Or(math.NaN())
		temperature = max(temperature, g.temperatureC.Or(math.NaN()))
		clock = min(clock, g.clockMHz.Or(math.NaN()))
		throttled = max(throttled, g.throttled.Or(math.NaN()))
	}
	return State{
		PowerW: run.Positive(power), MemoryGB: run.Positive(memory / (1 << 30)),
		TemperatureC: run.Positive(temperature), ClockMHz: run.Positive(clock), Throttled: run.Of(throttled),
	}, true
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
