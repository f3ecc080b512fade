package compare

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/run"
	"benchsite/generator/internal/units"
)

// A Group says what part of a setup a setting belongs to.
type Group string

// The groups, in the order that settings are listed.
const (
	GroupModel    Group = "Model"
	GroupHardware Group = "Hardware"
	GroupEngine   Group = "Engine"
	GroupLaunch   Group = "Launch"
)

// The names of the settings that describe a setup, as run.toml spells them.
// Launch settings go by the names that the run gives them.
const (
	SettingModel        = "model.name"
	SettingRepo         = "model.repo"
	SettingRevision     = "model.revision"
	SettingGPU          = "hardware.gpu"
	SettingGPUCount     = "hardware.gpu_count"
	SettingVRAM         = "hardware.vram_gb"
	SettingCPU          = "hardware.cpu"
	SettingRAM          = "hardware.ram_gb"
	SettingOS           = "hardware.os"
	SettingDriver       = "hardware.driver"
	SettingPowerLimit   = "hardware.power_limit_w"
	SettingEngine       = "engine.name"
	SettingVersion      = "engine.version"
	SettingQuantization = "engine.quantization"
	SettingBackend      = "engine.backend"
	SettingBuild        = "engine.build"
)

// A Setting is one thing about a setup that can change its speed.
type Setting struct {
	Group Group
	Name  string
	Label string // the name for people; a launch setting's is its Name
	Value string // for people
	Key   string // equal between two spellings of one value
}

// Settings lists what is known of a run's setup: model, hardware and engine in
// a fixed order, then the launch settings by name, without the incidental ones.
func Settings(r *run.Run) []Setting {
	list := make([]Setting, 0, describedCount+len(r.Launch.Settings))
	for _, s := range Described(r) {
		if s.Key != "" {
			list = append(list, s)
		}
	}
	for _, s := range r.Launch.Settings {
		if !s.Incidental {
			list = append(list, Setting{GroupLaunch, s.Name, s.Name, s.Value, s.Value})
		}
	}
	return list
}

// HasLaunch reports whether anything is recorded of how a run's engine was started.
func HasLaunch(r *run.Run) bool { return len(r.Launch.Settings) > 0 }

const describedCount = 16

// Described returns the settings that every run can have, in a fixed order.
// Unknown ones have no Key.
func Described(r *run.Run) [describedCount]Setting {
	named := func(group Group, name, label string, n Name) Setting {
		return Setting{group, name, label, n.Label, n.Key}
	}
	text := func(group Group, name, label, value string) Setting {
		return Setting{group, name, label, value, strings.ToLower(strings.TrimSpace(value))}
	}
	// Tools report 23.99 GB for the card that its owner calls 24.
	whole := func(name, label string, n run.Number) Setting {
		if !n.Known() {
			return text(GroupHardware, name, label, "")
		}
		return text(GroupHardware, name, label, units.Figure(n, 0, ""))
	}
	h, e := &r.Hardware, &r.Engine
	count := ""
	if n := gpuCount(r); n > 0 {
		count = strconv.Itoa(n)
	}
	version := text(GroupEngine, SettingVersion, "Engine version", e.Version)
	version.Key = strings.TrimPrefix(version.Key, "v")
	return [...]Setting{
		named(GroupModel, SettingModel, "Model", Model(r)),
		text(GroupModel, SettingRepo, "Model repository", r.Model.Repo),
		text(GroupModel, SettingRevision, "Model revision", r.Model.Revision),
		named(GroupHardware, SettingGPU, "GPU", GPU(r)),
		text(GroupHardware, SettingGPUCount, "GPU count", count),
		whole(SettingVRAM, "VRAM (GB)", h.VRAMGB),
		text(GroupHardware, SettingCPU, "CPU", h.CPU),
		whole(SettingRAM, "RAM (GB)", h.RAMGB),
		text(GroupHardware, SettingOS, "OS", h.OS),
		text(GroupHardware, SettingDriver, "Driver", h.Driver),
		whole(SettingPowerLimit, "Power limit (W)", h.PowerLimitW),
		named(GroupEngine, SettingEngine, "Engine", Engine(r)),
		version,
		text(GroupEngine, SettingQuantization, "Quantization", e.Quantization),
		text(GroupEngine, SettingBackend, "Backend", e.Backend),
		text(GroupEngine, SettingBuild, "Build", e.Build),
	}
}

// A SettingPair is one setting in two runs.
type SettingPair struct {
	Group    Group
	Name     string
	Label    string
	A, B     string
	InA, InB bool // whether each run has the setting at all
}

// A SettingsDifference sorts the settings of two runs by whether they differ.
type SettingsDifference struct {
	// Changed holds what differs, with the launch settings that only one of two
	// recorded launches has.
	Changed []SettingPair
	Same    []SettingPair
	// Unknown holds what one run records and the other says nothing about.
	Unknown []SettingPair
	// Incidental holds the ports, paths and the like that differ and do not count.
	Incidental []SettingPair
}

// DiffSettings compares the setups of two runs.
func DiffSettings(a, b *run.Run) SettingsDifference {
	var d SettingsDifference
	d.Same = make([]SettingPair, 0, describedCount+len(a.Launch.Settings))
	inA, inB := Described(a), Described(b)
	for i, x := range inA {
		y := inB[i]
		p := SettingPair{x.Group, x.Name, x.Label, x.Value, y.Value, x.Key != "", y.Key != ""}
		switch {
		case p.InA != p.InB:
			d.Unknown = append(d.Unknown, p)
		case x.Key != y.Key:
			d.Changed = append(d.Changed, p)
		case p.InA:
			d.Same = append(d.Same, p)
		}
	}
	d.addLaunch(a.Launch.Settings, b.Launch.Settings)
	d.countModelOnce()
	return d
}

// countModelOnce sets aside the repository and revision that another model brings.
func (d *SettingsDifference) countModelOnce() {
	if len(d.Changed) == 0 || d.Changed[0].Name != SettingModel {
		return
	}
	end := 1
	for end < len(d.Changed) && d.Changed[end].Group == GroupModel {
		end++
	}
	d.Incidental = slices.Insert(d.Incidental, 0, d.Changed[1:end]...)
	d.Changed = slices.Delete(d.Changed, 1, end)
}

// addLaunch walks two lists of launch settings, which are sorted by name.
func (d *SettingsDifference) addLaunch(a, b []run.Setting) {
	recorded := len(a) > 0 && len(b) > 0
	for len(a) > 0 || len(b) > 0 {
		order := len(b) - len(a)
		if len(a) > 0 && len(b) > 0 {
			order = cmp.Compare(a[0].Name, b[0].Name)
		}
		var x, y run.Setting
		if order <= 0 {
			x, a = a[0], a[1:]
		}
		if order >= 0 {
			y, b = b[0], b[1:]
		}
		name := cmp.Or(x.Name, y.Name)
		p := SettingPair{GroupLaunch, name, name, x.Value, y.Value, order <= 0, order >= 0}
		switch {
		case order == 0 && x.Value == y.Value:
			d.Same = append(d.Same, p)
		case !recorded:
			d.Unknown = append(d.Unknown, p)
		case x.Incidental || y.Incidental:
			d.Incidental = append(d.Incidental, p)
		case !d.repeats(p):
			d.Changed = append(d.Changed, p)
		}
	}
}

// repeats reports whether a launch setting is the source of a change that is
// already listed, as the model and the image of a command are.
func (d *SettingsDifference) repeats(p SettingPair) bool {
	return slices.ContainsFunc(d.Changed, func(listed SettingPair) bool {
		return slices.Contains(fromLaunch, listed.Name) && listed.A == p.A && listed.B == p.B
	})
}

var fromLaunch = []string{SettingModel, SettingRepo, SettingRevision, SettingQuantization, SettingBuild}
