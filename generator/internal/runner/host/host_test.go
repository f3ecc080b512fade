//go:build linux

package host

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestInspect(t *testing.T) {
	const three = "0, NVIDIA GeForce RTX 3090, 595.99, 24576, 22000, 350.00, 301.5\n" +
		"1, NVIDIA GeForce RTX 3090, 595.99, 24576, 21000, 350.00, 200.5\n" +
		"2, NVIDIA T400, 595.99, 2048, 9, [N/A], [N/A]"
	const amd = `WARNING: a card is asleep
{"card0": {"Card Series": "Radeon RX 7900 XTX", "VRAM Total Memory (B)": "25753026560", "VRAM Total Used Memory (B)": "9000000000",
 "Max Graphics Package Power (W)": "327.0", "Average Graphics Package Power (W)": "N/A", "Current Socket Graphics Package Power (W)": "250.0"},
 "system": {"Driver version": "6.8.5"}}`
	tests := []struct {
		name, program, output string
		indexes               []int
		want                  string // GPU, count, VRAM, driver, limit, draw
	}{
		{"those in use", "nvidia-smi", three, nil, "NVIDIA GeForce RTX 3090|2|24|595.99|350|502"},
		{"a chosen one", "nvidia-smi", three, []int{1}, "NVIDIA GeForce RTX 3090|1|24|595.99|350|200.5"},
		{"unlike cards", "nvidia-smi", three, []int{0, 2}, "NVIDIA GeForce RTX 3090 + NVIDIA T400|0||595.99||"},
		{"shared memory", "nvidia-smi", "0, NVIDIA GB10, 580.1, [N/A], [N/A], [N/A], 40", nil, "NVIDIA GB10|1||580.1||40"},
		{"an idle card", "nvidia-smi", "0, NVIDIA T400, 595.99, 2048, 9, 30, 5", nil, "|0||||"},
		{"no driver", "nvidia-smi", "NVIDIA-SMI has failed", nil, "|0||||"},
		{"AMD", "rocm-smi", amd, nil, "Radeon RX 7900 XTX|1|24|6.8.5|327|250"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			dir := t.TempDir()
			if err := os.WriteFile(filepath.Join(dir, tt.program), []byte("#!/bin/sh\necho '"+tt.output+"'\n"), 0o755); err != nil {
				t.Fatal(err)
			}
			t.Setenv("PATH", dir)
			m, err := Inspect(t.Context(), tt.indexes)
			if err != nil {
				t.Fatal(err)
			}
			h := m.Hardware
			if got := fmt.Sprintf("%s|%d|%s|%s|%s|%s", h.GPU, h.GPUCount, h.VRAMGB, h.Driver, h.PowerLimitW, m.Power(t.Context())); got != tt.want {
				t.Errorf("got  %s\nwant %s", got, tt.want)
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
