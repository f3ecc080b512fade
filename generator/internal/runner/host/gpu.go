package host

import (
	"cmp"
	"context"
	"encoding/json"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"benchsite/generator/internal/run"
)

type gpu struct {
	index                 int
	name, driver          string
	totalBytes, usedBytes run.Number
	limitW, drawW         run.Number
}

// nvidiaGPUs returns nothing where nvidia-smi is missing or fails.
func nvidiaGPUs(ctx context.Context) []gpu {
	const fields = "index,name,driver_version,memory.total,memory.used,power.limit,power.draw"
	var gpus []gpu
	for line := range strings.Lines(output(ctx, "nvidia-smi", "--query-gpu="+fields, "--format=csv,noheader,nounits")) {
		values := strings.Split(strings.TrimSpace(line), ", ")
		index, err := strconv.Atoi(values[0])
		if err != nil || len(values) != strings.Count(fields, ",")+1 {
			continue
		}
		gpus = append(gpus, gpu{
			index: index, name: values[1], driver: values[2],
			totalBytes: number(values[3]).Times(1 << 20), usedBytes: number(values[4]).Times(1 << 20),
			limitW: number(values[5]), drawW: number(values[6]),
		})
	}
	return gpus
}

// amdGPUs returns nothing where rocm-smi is missing or fails.
func amdGPUs(ctx context.Context) []gpu {
	text := output(ctx, "rocm-smi", "--showproductname", "--showdriverversion", "--showmeminfo", "vram", "--showpower", "--showmaxpower", "--json")
	var sections map[string]map[string]string
	_, text, _ = strings.Cut(text, "{") // Warnings may come first.
	if json.NewDecoder(strings.NewReader("{"+text)).Decode(&sections) != nil {
		return nil
	}
	var gpus []gpu
	for section, card := range sections {
		index, err := strconv.Atoi(strings.TrimPrefix(section, "card"))
		if err != nil {
			continue
		}
		// The names of the fields changed between versions.
		gpus = append(gpus, gpu{
			index: index, name: cmp.Or(card["Card Series"], card["Card series"]), driver: sections["system"]["Driver version"],
			totalBytes: number(card["VRAM Total Memory (B)"]), usedBytes: number(card["VRAM Total Used Memory (B)"]),
			limitW: number(card["Max Graphics Package Power (W)"]),
			drawW:  cmp.Or(number(card["Average Graphics Package Power (W)"]), number(card["Current Socket Graphics Package Power (W)"])),
		})
	}
	slices.SortFunc(gpus, func(a, b gpu) int { return a.index - b.index })
	return gpus
}

func output(ctx context.Context, program string, args ...string) string {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	command := exec.CommandContext(ctx, program, args...)
	command.WaitDelay = time.Second
	text, err := command.Output()
	if err != nil {
		return ""
	}
	return string(text)
}

// number reads a value that may be "[N/A]" or the like.
func number(text string) run.Number {
	v, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return run.Number{}
	}
	return run.Of(v)
}
