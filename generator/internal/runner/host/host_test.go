//go:build linux

package host

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// install makes a shell script the only program on the path.
func install(t *testing.T, program, script string) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, program), []byte("#!/bin/sh\n"+script+"\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir)
}

func prints(text string) string { return "echo '" + text + "'" }

func amdSMIPrints(static, metric string) string {
	return "if [ $1 = static ]; then " + prints(static) + "; else " + prints(metric) + "; fi"
}

const (
	threeCards = "0, NVIDIA GeForce RTX 3090, 595.99, 24576, 22528, 350.00, 301.5, 71, 1900, Not Active, Not Active\n" +
		"1, NVIDIA GeForce RTX 3090, 595.99, 24576, 21504, 350.00, 200.5, 88, 1400, Active, Not Active\n" +
		"2, NVIDIA T400, 595.99, 2048, 0, [N/A], [N/A], 30, 300, [N/A], [N/A]"

	rocmCard = `"card0": {"Card Series": "Radeon RX 7900 XTX", "VRAM Total Memory (B)": "25753026560", "VRAM Total Used Memory (B)": "8589934592",
 "GTT Total Used Memory (B)": "1073741824", "Max Graphics Package Power (W)": "327.0", "Average Graphics Package Power (W)": "N/A",
 "Current Socket Graphics Package Power (W)": "250.0", "Temperature (Sensor edge) (C)": "61.0", "sclk clock speed:": "(2400Mhz)"},
 "system": {"Driver version": "6.8.5"}`
	rocmAPU = `"card1": {"Card Series": "AMD Radeon Graphics", "GFX Version": "gfx1151", "VRAM Total Memory (B)": "4294967296",
 "VRAM Total Used Memory (B)": "1073741824", "GTT Total Used Memory (B)": "42949672960"}`

	strixStatic = `{"gpu_data": [{"gpu": 0, "asic": {"market_name": "Radeon 8060S Graphics", "target_graphics_version": "gfx1151"},
 "driver": {"version": "6.16.6"}, "limit": {"ppt0": {"socket_power_limit": "N/A"}}, "vram": {"type": "GDDR7", "size": {"value": 512, "unit": "MB"}}}]}`
	strixMetric = `{"gpu_data": [{"gpu": 0, "power": {"socket_power": "N/A", "apu_average_socket_power": {"value": 85.5, "unit": "W"}},
 "clock": {"gfx_0": {"clk": "N/A"}, "apu_average_gfxclk_frequency": {"value": 2900, "unit": "MHz"}}, "temperature": {"edge": {"value": 64, "unit": "C"}},
 "mem_usage": {"total_vram": {"value": 512, "unit": "MB"}, "used_vram": {"value": 128, "unit": "MB"}, "used_gtt": {"value": 61312, "unit": "MB"}},
 "throttle": {"prochot_violation_status": "N/A"}}]}`
)

func TestInspect(t *testing.T) {
	instinct := func(limit, thermal string) string {
		return amdSMIPrints(`[{"gpu": 0, "asic": {"market_name": "AMD Instinct MI300X"}, "driver": {"version": "6.10.5"}, "limit": `+limit+`}]`,
			`[{"gpu": 0, "power": {"socket_power": {"value": 700, "unit": "W"}, "throttle_status": "THROTTLED"}, "clock": {"gfx_0": {"clk": {"value": 2100, "unit": "MHz"}}},
 "temperature": {"edge": "N/A", "hotspot": {"value": 90, "unit": "C"}}, "mem_usage": {"total_vram": {"value": 196608, "unit": "MB"}, "used_vram": {"value": 102400, "unit": "MB"}},
 "throttle": {"ppt_violation_status": "ACTIVE", "prochot_violation_status": "NOT ACTIVE", "hbm_thermal_violation_status": "`+thermal+`"}}]`)
	}
	tests := []struct {
		name, program, script string
		indexes               []int
		hardware              string // type, GPU, count, VRAM, driver, limit
		state                 string // power, memory, temperature, clock, throttled
	}{
		{"those in use", "nvidia-smi", prints(threeCards), nil, "Discrete GPU|NVIDIA GeForce RTX 3090|2|24|595.99|350", "502|43|88|1400|1"},
		{"a chosen one", "nvidia-smi", prints(threeCards), []int{0}, "Discrete GPU|NVIDIA GeForce RTX 3090|1|24|595.99|350", "301.5|22|71|1900|0"},
		{"unlike cards", "nvidia-smi", prints(threeCards), []int{0, 2}, "Discrete GPU|NVIDIA GeForce RTX 3090 + NVIDIA T400|0||595.99|", "|22|71|300|"},
		{"shared memory, and only the basics", "nvidia-smi", prints("0, NVIDIA GB10, 580.1, [N/A], [N/A], [N/A], 40"), nil, "Unified memory|NVIDIA GB10|1||580.1|", "40||||"},
		{"an idle card", "nvidia-smi", prints("0, NVIDIA T400, 595.99, 2048, 9, 30, 5"), nil, "||0|||", "||||"},
		{"no driver", "nvidia-smi", prints("NVIDIA-SMI has failed"), nil, "||0|||", "||||"},
		{"a Radeon beside an APU", "rocm-smi", prints("WARNING: a card is asleep\n{" + rocmCard + "," + rocmAPU + "}"), nil, "Discrete GPU|Radeon RX 7900 XTX|1|24|6.8.5|327", "250|8|61|2400|"},
		{"an APU", "rocm-smi", prints("{" + rocmAPU + "}"), nil, "Unified memory|AMD Radeon Graphics|1|||", "|41|||"},
		{"Strix Halo", "amd-smi", amdSMIPrints(strixStatic, strixMetric), nil, "Unified memory|Radeon 8060S Graphics|1||6.16.6|", "85.5|60|64|2900|"},
		{"at its power limit", "amd-smi", instinct(`{"socket_power": {"value": 750, "unit": "W"}}`, "NOT ACTIVE"), nil, "Discrete GPU|AMD Instinct MI300X|1|192|6.10.5|750", "700|100|90|2100|0"},
		{"hot", "amd-smi", instinct(`{"ppt0": {"socket_power_limit": {"value": 600, "unit": "W"}}}`, "ACTIVE"), nil, "Discrete GPU|AMD Instinct MI300X|1|192|6.10.5|600", "700|100|90|2100|1"},
		{"one bare object", "amd-smi", amdSMIPrints(`{"gpu": 0, "asic": {"market_name": "MI210"}, "driver": {"driver_version": "6.3.6"}, "limit": "N/A"}`,
			`{"gpu": 0, "power": {"socket_power": "41 W"}, "mem_usage": {"total_vram": 65536, "used_vram": 1024}}`), nil, "Discrete GPU|MI210|1|64|6.3.6|", "41|1|||"},
		{"an error", "amd-smi", prints(`{"error": "driver not loaded", "code": -1}`), nil, "||0|||", "||||"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			install(t, tt.program, tt.script)
			m, err := Inspect(t.Context(), tt.indexes)
			if err != nil {
				t.Fatal(err)
			}
			h := m.Hardware
			if got := fmt.Sprintf("%s|%s|%d|%s|%s|%s", h.Type, h.GPU, h.GPUCount, h.VRAMGB, h.Driver, h.PowerLimitW); got != tt.hardware {
				t.Errorf("got  %s\nwant %s", got, tt.hardware)
			}
			s, _ := m.State(t.Context())
			if got := fmt.Sprintf("%s|%s|%s|%s|%s", s.PowerW, s.MemoryGB, s.TemperatureC, s.ClockMHz, s.Throttled); got != tt.state {
				t.Errorf("the state is %s, want %s", got, tt.state)
			}
			if slices.Contains(h.Detected, "gpu") != (h.GPU != "") || !slices.Contains(h.Detected, "ram_gb") {
				t.Errorf("detected: %q", h.Detected)
			}
			if _, err := Inspect(t.Context(), []int{7}); err == nil {
				t.Error("a GPU that does not exist was accepted")
			}
		})
	}
}

func TestUnifiedMemoryIncludesWhatTheFirmwareSetAside(t *testing.T) {
	ram := func(script string) float64 {
		install(t, "rocm-smi", script)
		m, err := Inspect(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		return m.Hardware.RAMGB.Or(0)
	}
	if more := ram(prints("{"+rocmAPU+"}")) - ram(""); math.Abs(more-4) > 0.01 {
		t.Errorf("the APU adds %v GB, want 4", more)
	}
}
