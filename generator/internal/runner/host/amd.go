package host

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

func rocmSMI(ctx context.Context) []gpu {
	sections, _ := jsonIn(output(ctx, "rocm-smi", "--showproductname", "--showdriverversion", "--showmeminfo", "vram", "gtt",
		"--showpower", "--showmaxpower", "--showtemp", "--showclocks", "--json")).(map[string]any)
	var gpus []gpu
	for section, value := range sections {
		index, err := strconv.Atoi(strings.TrimPrefix(section, "card"))
		if err != nil {
			continue
		}
		card := report{value}
		g := gpu{
			index: index, name: card.text("Card Series", "Card series"), driver: report{sections}.text("system/Driver version"),
			totalBytes: card.number("VRAM Total Memory (B)"), usedBytes: card.number("VRAM Total Used Memory (B)"),
			borrowedBytes: card.number("GTT Total Used Memory (B)"),
			limitW:        card.number("Max Graphics Package Power (W)"),
			drawW:         card.number("Average Graphics Package Power (W)", "Current Socket Graphics Package Power (W)"),
			temperatureC:  card.number("Temperature (Sensor edge) (C)", "Temperature (Sensor junction) (C)"),
			clockMHz:      card.number("sclk clock speed:"),
		}
		g.unified = isAPU(g, card.text("GFX Version"))
		gpus = append(gpus, g)
	}
	slices.SortFunc(gpus, func(a, b gpu) int { return a.index - b.index })
	return gpus
}

// amdSMI asks only once for what does not change, as the program is slow to start.
type amdSMI struct{ static map[int]report }

func (a *amdSMI) gpus(ctx context.Context) []gpu {
	if a.static == nil {
		a.static = queryAMD(ctx, "static")
	}
	if len(a.static) == 0 {
		return nil
	}
	var gpus []gpu
	metrics := queryAMD(ctx, "metric")
	for _, index := range slices.Sorted(maps.Keys(a.static)) {
		static, now := a.static[index], metrics[index]
		g := gpu{
			index: index, name: static.text("asic/market_name"), driver: static.text("driver/version", "driver/driver_version"),
			totalBytes:    static.number("vram/size", "vram/vram_size_mb").Times(mebibyte),
			usedBytes:     now.number("mem_usage/used_vram").Times(mebibyte),
			borrowedBytes: now.number("mem_usage/used_gtt").Times(mebibyte),
			limitW:        run.Positive(static.number("limit/ppt0/socket_power_limit", "limit/socket_power").Or(0)),
			drawW:         now.number("power/socket_power", "power/apu_average_socket_power"),
			temperatureC:  now.number("temperature/edge", "temperature/hotspot", "temperature/apu_temperature_gfx"),
			clockMHz:      now.number("clock/gfx_0/clk", "clock/apu_average_gfxclk_frequency"),
			// The throttle_status under power is also set by the power limit, which is no fault.
			throttled: anyActive(now.text("throttle/prochot_violation_status"), now.text("throttle/socket_thermal_violation_status"),
				now.text("throttle/vr_thermal_violation_status"), now.text("throttle/hbm_thermal_violation_status")),
		}
		if total := now.number("mem_usage/total_vram"); total.Known() {
			g.totalBytes = total.Times(mebibyte)
		}
		g.unified = isAPU(g, static.text("asic/target_graphics_version"))
		gpus = append(gpus, g)
	}
	return gpus
}

// queryAMD returns the reports of an amd-smi command by index. It asks for every
// section, since the flags that choose them differ by version.
func queryAMD(ctx context.Context, command string) map[int]report {
	printed := jsonIn(output(ctx, "amd-smi", command, "--json"))
	if wrapped := (report{printed}).at("gpu_data"); wrapped != nil { // since ROCm 7
		printed = wrapped
	}
	items, isList := printed.([]any)
	if !isList {
		items = []any{printed}
	}
	reports := map[int]report{}
	for _, item := range items {
		if index, ok := (report{item}).number("gpu").Get(); ok {
			reports[int(index)] = report{item}
		}
	}
	return reports
}

var (
	apuTarget = regexp.MustCompile(`^gfx(90[29c]|1013|103[3567]|1103|11[57]\w)$`)
	apuName   = regexp.MustCompile(`(?i)Radeon.* (\d{3}M|80\d0S)\b|Strix (Halo|Point)`)
)

// isAPU reports whether an AMD GPU is part of the processor. Neither tool says
// so, and amd-smi gives the type of such memory as GDDR7 in some versions.
func isAPU(g gpu, target string) bool {
	const smallestCard = 2 << 30
	return apuTarget.MatchString(target) || apuName.MatchString(g.name) || g.totalBytes.Or(smallestCard) < smallestCard
}

// A report is JSON from an AMD tool. Its methods take the paths, such as
// "asic/market_name", that a field has had in different versions.
type report struct{ value any }

func (r report) at(path string) any {
	value := r.value
	for key := range strings.SplitSeq(path, "/") {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	return value
}

// text returns the first of the fields that has a value.
func (r report) text(paths ...string) string {
	for _, path := range paths {
		value := r.at(path)
		if withUnit, ok := value.(map[string]any); ok {
			value = withUnit["value"]
		}
		if value != nil && value != "N/A" {
			return fmt.Sprint(value)
		}
	}
	return ""
}

// number also reads "35 W" and "(2400Mhz)".
func (r report) number(paths ...string) run.Number {
	return units.NumberIn(strings.Trim(r.text(paths...), "() WCMBHhz"))
}
