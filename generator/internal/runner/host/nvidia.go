package host

import (
	"context"
	"regexp"
	"strconv"
	"strings"

	"benchsite/generator/internal/model/units"
)

const (
	nvidiaBasics = "index,name,driver_version,memory.total,memory.used,power.limit,power.draw"
	// Newer drivers say clocks_event_reasons, and still take these names.
	nvidiaState = ",temperature.gpu,clocks.sm,clocks_throttle_reasons.sw_thermal_slowdown,clocks_throttle_reasons.hw_thermal_slowdown"
)

// nvidiaChip matches the GPUs that are one chip with their CPU.
var nvidiaChip = regexp.MustCompile(`\b(GB10|Thor|Orin)\b`)

func nvidiaSMI(ctx context.Context) []gpu {
	// One field that a driver does not know fails the whole query.
	if gpus := queryNvidia(ctx, nvidiaBasics+nvidiaState); len(gpus) > 0 {
		return gpus
	}
	return queryNvidia(ctx, nvidiaBasics)
}

func queryNvidia(ctx context.Context, fields string) []gpu {
	var gpus []gpu
	for line := range strings.Lines(output(ctx, "nvidia-smi", "--query-gpu="+fields, "--format=csv,noheader,nounits")) {
		values := strings.Split(strings.TrimSpace(line), ", ")
		index, err := strconv.Atoi(values[0])
		if err != nil || len(values) != strings.Count(fields, ",")+1 {
			continue
		}
		g := gpu{
			index: index, name: values[1], driver: values[2], unified: nvidiaChip.MatchString(values[1]),
			totalBytes: units.NumberIn(values[3]).Times(mebibyte), usedBytes: units.NumberIn(values[4]).Times(mebibyte),
			limitW: units.NumberIn(values[5]), drawW: units.NumberIn(values[6]),
		}
		if state := values[7:]; len(state) > 0 {
			g.temperatureC, g.clockMHz, g.throttled = units.NumberIn(state[0]), units.NumberIn(state[1]), anyActive(state[2:]...)
		}
		gpus = append(gpus, g)
	}
	return gpus
}
