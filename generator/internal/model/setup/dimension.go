package setup

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// A Group says what part of a setup a setting belongs to.
type Group string

// The groups, in the order that settings are listed.
const (
	GroupModel    Group = "Model"
	GroupHardware Group = "Hardware"
	GroupEngine   Group = "Engine"
	GroupOwn      Group = "Settings"
	GroupLaunch   Group = "Launch"
)

// The names of the settings that describe a setup, as run.toml spells them.
// Other settings go by the names that the run gives them.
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

// A Dimension is a named fact by which runs are filtered, grouped and labelled.
type Dimension struct {
	Name  string // in queries
	Label string
	// Of returns the run's value, which is the zero Name when it is not known.
	Of func(*run.Run) Name
	// Setting and Group are set for a dimension that is part of the setup.
	Setting string
	Group   Group
	// Phrase is how a label says a value that does not explain itself: "%s W".
	Phrase string
	// Ordered is set when the values are amounts, versions or dates.
	Ordered bool
	// Describes is set for those of [Describing].
	Describes bool
}

// Dimensions lists those that every run can have. The parts of the setup come
// first, in the order that a diff lists them.
var Dimensions = []Dimension{
	{Name: "model", Label: "Model", Setting: SettingModel, Group: GroupModel, Of: Model},
	{Name: "repo", Label: "Model repository", Setting: SettingRepo, Group: GroupModel, Of: func(r *run.Run) Name { return plain(r.Model.Repo) }},
	{Name: "revision", Label: "Model revision", Setting: SettingRevision, Group: GroupModel, Of: func(r *run.Run) Name { return plain(r.Model.Revision) }},
	{Name: "gpu", Label: "GPU", Setting: SettingGPU, Group: GroupHardware, Of: GPU},
	{Name: "gpu_count", Label: "GPU count", Setting: SettingGPUCount, Group: GroupHardware, Phrase: "%s× GPU", Ordered: true, Of: func(r *run.Run) Name { return whole(run.Positive(float64(GPUCount(r)))) }},
	{Name: "vram_gb", Label: "VRAM (GB)", Setting: SettingVRAM, Group: GroupHardware, Phrase: "%s GB VRAM", Ordered: true, Of: func(r *run.Run) Name { return whole(r.Hardware.VRAMGB) }},
	{Name: "cpu", Label: "CPU", Setting: SettingCPU, Group: GroupHardware, Of: func(r *run.Run) Name { return plain(r.Hardware.CPU) }},
	{Name: "ram_gb", Label: "RAM (GB)", Setting: SettingRAM, Group: GroupHardware, Phrase: "%s GB RAM", Ordered: true, Of: func(r *run.Run) Name { return whole(r.Hardware.RAMGB) }},
	{Name: "os", Label: "OS", Setting: SettingOS, Group: GroupHardware, Of: func(r *run.Run) Name { return plain(r.Hardware.OS) }},
	{Name: "driver", Label: "Driver", Setting: SettingDriver, Group: GroupHardware, Phrase: "driver %s", Ordered: true, Of: func(r *run.Run) Name { return plain(r.Hardware.Driver) }},
	{Name: "power_limit_w", Label: "Power limit (W)", Setting: SettingPowerLimit, Group: GroupHardware, Phrase: "%s W", Ordered: true, Of: func(r *run.Run) Name { return whole(r.Hardware.PowerLimitW) }},
	{Name: "engine", Label: "Engine", Setting: SettingEngine, Group: GroupEngine, Of: Engine},
	{Name: "version", Label: "Engine version", Setting: SettingVersion, Group: GroupEngine, Ordered: true, Of: engineVersion},
	{Name: "quant", Label: "Quantization", Setting: SettingQuantization, Group: GroupEngine, Of: func(r *run.Run) Name { return plain(r.Engine.Quantization) }},
	{Name: "backend", Label: "Backend", Setting: SettingBackend, Group: GroupEngine, Of: func(r *run.Run) Name { return plain(r.Engine.Backend) }},
	{Name: "build", Label: "Build", Setting: SettingBuild, Group: GroupEngine, Of: func(r *run.Run) Name { return plain(r.Engine.Build) }},

	{Name: "hardware", Label: "Hardware", Of: Machine},
	{Name: "label", Label: "Label", Of: func(r *run.Run) Name { return plain(r.Label) }},
	{Name: "variant", Label: "Variant", Of: func(r *run.Run) Name { return plain(r.Variant) }},
	{Name: "tool", Label: "Tool", Of: func(r *run.Run) Name { return plain(r.Tool.Name) }},
	{Name: "tag", Label: "Tags", Of: func(r *run.Run) Name { return plain(strings.Join(r.Tags, ", ")) }},
	{Name: "date", Label: "Date", Ordered: true, Of: func(r *run.Run) Name { return plain(r.Date[:min(len(r.Date), len("2006-01-02"))]) }},
	{Name: "run", Label: "Run", Of: func(r *run.Run) Name { return Name{r.ID, r.ID} }},
}

func plain(value string) Name { return Name{strings.ToLower(strings.TrimSpace(value)), value} }

// whole rounds, as tools report 23.99 GB for the card that its owner calls 24.
func whole(n run.Number) Name {
	if !n.Known() {
		return Name{}
	}
	return plain(units.Figure(n, 0, ""))
}

// Short returns a value for a label, in which eight digits of a commit are enough.
func Short(value string) string {
	if len(value) >= 32 && commitID.MatchString(value) {
		return value[:8]
	}
	return value
}

func engineVersion(r *run.Run) Name {
	version := plain(r.Engine.Version)
	version.Key = strings.TrimPrefix(version.Key, "v")
	return version
}

// settingPrefix reaches a setting whose name another dimension has.
const settingPrefix = "settings."

// Named returns the dimension that has a name. Any name that is not among
// [Dimensions] is that of a setting, the owner's own or the launch's.
func Named(name string) Dimension {
	if i := slices.IndexFunc(Dimensions, func(d Dimension) bool { return d.Name == name || d.Setting == name }); i >= 0 && name != "" {
		return Dimensions[i]
	}
	setting := strings.TrimPrefix(name, settingPrefix)
	return Dimension{Name: name, Label: setting, Setting: setting, Group: GroupLaunch, Phrase: strings.ReplaceAll(setting, "%", "%%") + " %s", Of: func(r *run.Run) Name {
		for _, list := range [...][]run.Setting{r.Settings, r.Launch.Settings} {
			if i, ok := findSetting(list, setting); ok {
				value := cmp.Or(list[i].Value, `""`)
				return Name{value, value}
			}
		}
		return Name{}
	}}
}

func findSetting(sorted []run.Setting, name string) (int, bool) {
	return slices.BinarySearchFunc(sorted, name, func(s run.Setting, name string) int { return cmp.Compare(s.Name, name) })
}

// SettingNames returns the dimension names of the settings that any of runs has:
// the owner's own and then the launch's, each sorted, without the incidental.
// Taken lists further names that a setting must not go by.
func SettingNames(runs []*run.Run, taken ...string) (own, launch []string) {
	seen := map[string]bool{}
	collect := func(of func(*run.Run) []run.Setting) (names []string) {
		for _, r := range runs {
			for _, s := range of(r) {
				if s.Incidental || seen[s.Name] {
					continue
				}
				seen[s.Name] = true
				if Named(s.Name).Group != GroupLaunch || slices.Contains(taken, s.Name) {
					s.Name = settingPrefix + s.Name
				}
				names = append(names, s.Name)
			}
		}
		slices.Sort(names)
		return names
	}
	own = collect(func(r *run.Run) []run.Setting { return r.Settings })
	return own, collect(func(r *run.Run) []run.Setting { return r.Launch.Settings })
}

// Compare orders two values of the dimension: an unknown one first, then
// versions and numbers by size, then text with its numbers by size.
func (d Dimension) Compare(a, b string) int {
	if a == b || a == "" || b == "" {
		return cmp.Compare(a, b)
	}
	if d.Setting == SettingVersion || d.Setting == SettingDriver {
		if order := ParseVersion(a).Compare(ParseVersion(b)); order != 0 {
			return order
		}
	}
	x, errA := strconv.ParseFloat(strings.TrimSuffix(a, FromName), 64)
	y, errB := strconv.ParseFloat(strings.TrimSuffix(b, FromName), 64)
	if errA == nil && errB == nil {
		return cmp.Compare(x, y)
	}
	return cmp.Or(lists.OneIf(errA != nil)-lists.OneIf(errB != nil), CompareText(a, b))
}

// CompareText orders names as a reader would: "qwen3-8b" before "Qwen3-14B".
func CompareText(a, b string) int {
	x, y := strings.ToLower(a), strings.ToLower(b)
	for x != "" && y != "" {
		restX, restY := strings.TrimLeftFunc(x, isDigit), strings.TrimLeftFunc(y, isDigit)
		numberX, numberY := x[:len(x)-len(restX)], y[:len(y)-len(restY)]
		var order int
		if numberX != "" && numberY != "" {
			numberX, numberY = strings.TrimLeft(numberX, "0"), strings.TrimLeft(numberY, "0")
			order, x, y = cmp.Or(len(numberX)-len(numberY), cmp.Compare(numberX, numberY)), restX, restY
		} else {
			order, x, y = cmp.Compare(x[0], y[0]), x[1:], y[1:]
		}
		if order != 0 {
			return order
		}
	}
	return cmp.Or(len(x)-len(y), cmp.Compare(a, b))
}

const digits = "0123456789"

func isDigit(c rune) bool { return '0' <= c && c <= '9' }

// Key returns what is equal between two spellings of a value of a dimension.
func Key(dimension, value string) string {
	r := &run.Run{Model: run.Model{Name: value}, Hardware: run.Hardware{GPU: value}, Engine: run.Engine{Name: value, Version: value}}
	if key := Named(dimension).Of(r).Key; key != "" {
		return key
	}
	return slug(value)
}
