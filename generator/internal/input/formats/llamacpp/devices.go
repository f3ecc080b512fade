package llamacpp

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// A device is a GPU that llama.cpp found, whether or not it used it.
type device struct {
	name, mib string
	// backend starts the name that -dev has for it, as "CUDA" does. It is "" if unknown.
	backend string
	// integrated is set for a processor and for the graphics inside one.
	integrated bool
}

var (
	// DeviceList matches the line that heads a list of devices.
	DeviceList = regexp.MustCompile(`(?i)found \d+ (\w+) devices|device_info:`)
	// deviceLines capture a device's name and the rest of its line.
	deviceLines = []*regexp.Regexp{
		regexp.MustCompile(`\bDevice \d+: ([^,]+),(.*)`),
		regexp.MustCompile(`ggml_vulkan: \d+ = ([^|]+)\|(.*)`),
		regexp.MustCompile(`ggml_metal\w*: GPU name: +(?:MTL\d+ \()?([^)]+)()`),
		regexp.MustCompile(`- [A-Za-z]+\d+ *: (.+) \((\d+ MiB, \d+ MiB free)\)`),
	}
	// ownBackend matches a device's line that names its backend.
	ownBackend = regexp.MustCompile(`ggml_(vulkan):|- ([A-Za-z]+)\d+ *: `)
	// remoteDevice shows that other machines may have a part of the model. The
	// backend "RPC" does not, as a build may name it without using it.
	remoteDevice = regexp.MustCompile(`\s--?rpc[ =]+["']?(?:\$|\S+:\d)|using device RPC|RPC\d*\[\S+\]`)
	usedDevice   = regexp.MustCompile(`using device ([A-Za-z]+\d*) \((.+?)\)(?: \((?:[\da-f:.]+|unknown id)\))? - \d+ MiB free`)
	deviceMemory = regexp.MustCompile(`VRAM: (\d+) MiB`)
	driverName   = regexp.MustCompile(`(?i)( \((radv|nvidia|amd|intel|moltenvk)\b[^)]*\))+\s*$`)
	// integratedDevice matches a line or a name by Vulkan's flag, AMD's architecture or the maker's naming.
	integratedDevice = regexp.MustCompile(`(?i)uma: 1|\bgfx(90[29c]|103[3567]|1103|115\d)\b|\b(processor|ryzen|swiftshader|basic render)\b` +
		`|radeon(\(tm\))? (\d{3}M|80\d0S|vega \d+ graphics)\b|radv (raphael|renoir|rembrandt|phoenix|raven)|intel\S* (u?hd |iris\S* (xe |plus )?|arc\(tm\) )?graphics`)
	// separateDevice outranks it, as drivers give new cards the names of integrated graphics.
	separateDevice = regexp.MustCompile(`uma: 0|\((BMG|DG[12])\b`)
	// listedDevice matches one name in a list, in which brackets may hold commas.
	listedDevice = regexp.MustCompile(`(?:[^,(]|\([^)]*\))+`)
	// oldSeparator is how builds of 2024 join names. It is not the slash of "MI50/MI60".
	oldSeparator = regexp.MustCompile(`(\S)/(\pL{3})`)
	mathLibrary  = regexp.MustCompile(`^((MKL|Accelerate|\w*BLAS|BLIS|NVPL|ZenDNN|AMX), )+`)
	gpuBackend   = regexp.MustCompile(`(?i)CUDA|ROCm|HIP|Vulkan|SYCL|OpenCL|MUSA`)
	deviceNumber = regexp.MustCompile(`^([A-Za-z]+)(\d{1,3})$`)
)

// placeholderName is what AMD's drivers call both integrated graphics and any
// card that they are too old to know.
const placeholderName = "AMD Radeon Graphics"

// remote stands for the devices of other machines, which a log does not describe.
var remote = device{backend: "RPC"}

// loggedDevices returns the devices that a log lists last for each backend.
func loggedDevices(log []byte) []device {
	var devices []device
	backend := ""
	for _, line := range pasted.Lines(log) {
		if !pasted.ContainsAny(line, "evice", "ggml_", " MiB free") {
			continue
		}
		if m := DeviceList.FindSubmatch(line); m != nil {
			backend = strings.ToUpper(string(m[1]))
			devices = slices.DeleteFunc(devices, func(d device) bool { return backend == "" || d.backend == "" || d.backend == backend })
		}
		for _, pattern := range deviceLines {
			if m := pattern.FindSubmatch(line); m != nil && len(devices) < reader.MaxAxis {
				d := describedDevice(string(m[1]), m[2])
				d.backend = backend
				if own := ownBackend.FindSubmatch(line); own != nil {
					d.backend = strings.ToUpper(string(own[1]) + string(own[2]))
				}
				devices = append(devices, d)
			}
		}
	}
	if pasted.ContainsAny(log, "rpc", "RPC") && remoteDevice.Match(log) {
		devices = append(devices, remote)
	}
	return devices
}

func describedDevice(name string, details []byte) device {
	line := name + string(details)
	d := device{name: gpuName(name), mib: pasted.FirstMatch(deviceMemory, details)}
	d.integrated = strings.HasPrefix(d.name, "llvmpipe") || !separateDevice.MatchString(line) && integratedDevice.MatchString(line)
	if d.name == placeholderName && !d.integrated && pasted.ContainsAny(details, "uma: 0", "gfx") {
		d.name = ""
	}
	return d
}

// listedDevices returns the local devices in a row of JSON or CSV.
func listedDevices(r reader.Row) []device {
	i := r.Index("gpu_info")
	if i < 0 || strings.Contains(r.Values[i], "RPC") {
		return nil
	}
	list := r.Values[i]
	if !r.Has("backends") {
		list = oldSeparator.ReplaceAllString(list, "$1,$2")
	}
	var devices []device
	for _, name := range listedDevice.FindAllString(list, reader.MaxAxis) {
		if pasted.WithoutPlaces(name) == pasted.Clip(name) { // a remote device is named by its address
			devices = append(devices, describedDevice(name, nil))
		}
	}
	return devices
}

// gpuName drops the driver that Vulkan appends to a card's name.
func gpuName(device string) string { return driverName.ReplaceAllString(pasted.Clip(device), "") }

func namesOf(devices []device) []string {
	return lists.Mapped(devices, func(d device) string { return d.name })
}

// hardwareOf describes devices that were all used.
func hardwareOf(devices []device) run.Hardware {
	sizes := lists.Mapped(devices, func(d device) string { return d.mib })
	var h run.Hardware
	if names := namesOf(devices); !slices.Contains(names, "") {
		reader.SetGPUs(&h, names)
	}
	h.VRAMGB = reader.Gigabytes(units.NumberIn(reader.Common(sizes)))
	reader.MarkDetected(&h)
	return h
}

// uncounted describes devices of which it is unknown how many were used.
func uncounted(devices []device) run.Hardware {
	h := hardwareOf(devices)
	if h.GPU != "" {
		reader.SetListedGPUs(&h, namesOf(devices))
	}
	h.GPUCount = 0
	reader.MarkDetected(&h)
	return h
}

// cards returns the devices that llama.cpp uses unasked: integrated ones only if there are no others.
func cards(devices []device) []device {
	if separate := slices.DeleteFunc(slices.Clone(devices), func(d device) bool { return d.integrated }); len(separate) > 0 {
		return separate
	}
	return devices
}

// loggedHardware describes the devices that a log says were used, else those that it lists.
func loggedHardware(log []byte) run.Hardware {
	listed := loggedDevices(log)
	if !bytes.Contains(log, []byte("using device ")) || bytes.Contains(log, []byte("using device RPC")) {
		return usedHardware(reader.Row{}, listed)
	}
	var used []device
	for _, mentions := range lists.Grouped(usedDevice.FindAllSubmatch(log, reader.MaxAxis), func(m [][]byte) string { return string(m[1]) }) {
		d := device{name: gpuName(string(mentions[0][2]))}
		if i := slices.IndexFunc(listed, func(l device) bool { return l.name == d.name }); i >= 0 {
			d = listed[i]
		}
		used = append(used, d)
	}
	return hardwareOf(used)
}

// rowHardware describes what a row of llama-bench ran on.
func rowHardware(r reader.Row, logged []device) run.Hardware {
	var h run.Hardware
	switch backend := llamaBackend(r); {
	case r.Text("devices", "dev") == "none", backend == "CPU", backend == "BLAS":
	case !r.Has("build_commit"):
		h = usedHardware(r, logged)
	case len(gpuBackend.FindAllString(backend, 2)) < 2:
		h = usedHardware(r, listedDevices(r))
	case reader.Unless("auto")(r.Text("devices")) != "" && reader.Common(namesOf(listedDevices(r))) == "":
		h = usedHardware(r, logged) // The row's own list does not say which backend a card has.
	default: // Each backend lists a card again.
		h = uncounted(cards(listedDevices(r)))
	}
	h.CPU = reader.Unless("CPU")(mathLibrary.ReplaceAllString(r.Text("cpu_info"), ""))
	reader.MarkDetected(&h)
	return h
}

// usedHardware describes those of the listed devices that a row's settings choose.
func usedHardware(r reader.Row, listed []device) run.Hardware {
	chosen, named := namedDevices(r, listed)
	if named && chosen == nil || !named && slices.Contains(listed, remote) {
		return run.Hardware{}
	}
	candidates := chosen
	if !named {
		if own := ofBackends(listed, llamaBackend(r)); len(own) > 0 {
			listed = own
		}
		candidates = cards(listed)
		if slices.ContainsFunc(candidates, func(d device) bool { return d.backend != candidates[0].backend }) {
			return uncounted(candidates) // Each backend may list a card again.
		}
	}
	places := splitPlaces(r)
	if split := devicesAt(candidates, places); split != nil {
		return hardwareOf(split)
	}
	if split := devicesAt(listed, places); split != nil && chosen == nil { // Older builds number the integrated ones too.
		return hardwareOf(split)
	}
	// A list with an integrated GPU in it is all that the machine has, and nobody's choice.
	if chosen == nil && len(candidates) > 1 && len(candidates) < len(listed) {
		return uncounted(candidates)
	}
	return hardwareOf(candidates)
}

// namedDevices returns those that a row chooses, as "CUDA0/Vulkan1" does, or nil if one is not listed.
func namedDevices(r reader.Row, listed []device) (chosen []device, named bool) {
	names := r.Text("devices", "dev")
	if strings.Contains(names, remote.backend) {
		return nil, true
	}
	for name := range strings.SplitSeq(names, "/") {
		m := deviceNumber.FindStringSubmatch(name)
		if m == nil {
			return nil, false
		}
		own, place := ofBackends(listed, m[1]), pasted.Digits(m[2])
		if place >= len(own) {
			return nil, true
		}
		chosen = append(chosen, own[place])
	}
	return chosen, true
}

// ofBackends returns the devices that may belong to backends such as "CUDA,Vulkan".
func ofBackends(devices []device, backends string) []device {
	return slices.DeleteFunc(slices.Clone(devices), func(d device) bool { return !strings.Contains(strings.ToUpper(backends), d.backend) })
}

// splitPlaces returns the places of the devices that get a share of the model, if the row says.
func splitPlaces(r reader.Row) []int {
	if r.Text("split_mode", "sm") == "none" {
		return []int{max(0, pasted.Digits(r.Text("main_gpu")))}
	}
	var places []int
	for i, share := range strings.Split(r.Text("tensor_split", "ts"), "/") {
		if n, _ := reader.ParseNumber(share, r.Delimiter); n.Or(0) > 0 {
			places = append(places, i)
		}
	}
	return places
}

// devicesAt returns the devices in some places of a list, or nil if the places do not fit it.
func devicesAt(devices []device, places []int) []device {
	var chosen []device
	for _, i := range places {
		if i >= len(devices) {
			return nil
		}
		chosen = append(chosen, devices[i])
	}
	return chosen
}
