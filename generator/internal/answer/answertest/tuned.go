package answertest

import (
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

// Served returns a valid decode cell with a warm TTFT of 100 ms.
func Served(users, context int, perRequest float64, edits ...func(*run.Measurement)) run.Measurement {
	m := run.Measurement{
		Key: run.Key{Phase: run.Decode, Context: context, Concurrency: users}, Status: run.Valid, Cache: run.Warm,
		Figures: run.Figures{TotalTPS: run.Of(perRequest * float64(users)), PerRequestTPS: run.Of(perRequest), TTFTMs: run.Of(100)},
	}
	for _, edit := range edits {
		edit(&m)
	}
	return m
}

// Unserved returns a decode cell without figures.
func Unserved(users, context int, status run.Status) run.Measurement {
	return run.Measurement{Key: run.Key{Phase: run.Decode, Context: context, Concurrency: users}, Status: status}
}

// Tuned returns a run with one cell for each speed, at 1, 2, 4... requests. A
// speed of 0 is over capacity. Settings are "name=value", by their names in a setup.
func Tuned(id, settings string, speeds ...float64) *run.Run {
	r := &run.Run{ID: id, Model: run.Model{Name: "m"}, Hardware: run.Hardware{GPU: "RTX 3090"}, Engine: run.Engine{Name: "vllm"}}
	fields := map[string]*string{
		"date": &r.Date, "variant": &r.Variant, "tool": &r.Tool.Name, setup.SettingModel: &r.Model.Name, setup.SettingGPU: &r.Hardware.GPU, setup.SettingDriver: &r.Hardware.Driver,
		setup.SettingVersion: &r.Engine.Version, setup.SettingBuild: &r.Engine.Build, setup.SettingQuantization: &r.Engine.Quantization,
	}
	for setting := range strings.FieldsSeq(settings) {
		name, value, _ := strings.Cut(setting, "=")
		if field, ok := fields[name]; ok {
			*field = value
		} else if own, ok := strings.CutPrefix(name, "own."); ok {
			r.Settings = append(r.Settings, run.Setting{Name: own, Value: value})
		} else if name == setup.SettingPowerLimit {
			watts, _ := strconv.ParseFloat(value, 64)
			r.Hardware.PowerLimitW = run.Positive(watts)
		} else {
			r.Launch.Settings = append(r.Launch.Settings, run.Setting{Name: name, Value: value, Incidental: name == "port"})
		}
	}
	slices.SortFunc(r.Launch.Settings, func(a, b run.Setting) int { return strings.Compare(a.Name, b.Name) })
	for i, speed := range speeds {
		cell := Served(1<<i, 0, speed/float64(int(1)<<i))
		if speed == 0 {
			cell = Unserved(1<<i, 0, run.OverCapacity)
		}
		r.Measurements = append(r.Measurements, cell)
	}
	return r
}
