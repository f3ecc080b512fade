package formats

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/run"
)

// A device is a GPU that llama.cpp found, whether or not it used it.
type device struct{ name, mib string }

var (
	deviceList = regexp.MustCompile(`(?i)found \d+ \w+ devices`)
	deviceLine = regexp.MustCompile(`\bDevice \d+: ([^,\n]+),(?:.*VRAM: (\d+) MiB)?|ggml_vulkan: \d+ = ([^|\n]+)\||ggml_metal\w*: GPU name: +(?:MTL\d+ \()?([^\r\n)]+)`)
	driverName = regexp.MustCompile(`(?i)( \((radv|nvidia|amd|intel|moltenvk)\b[^)]*\))+\s*$`)
	// listedDevice matches one name in a list, in which brackets may hold commas.
	listedDevice = regexp.MustCompile(`(?:[^,(]|\([^)]*\))+`)
	// oldSeparator is how builds of 2024 join names. It is not the slash of "MI50/MI60".
	oldSeparator = regexp.MustCompile(`(\S)/(\pL{3})`)
	mathLibrary  = regexp.MustCompile(`^((MKL|Accelerate|\w*BLAS|BLIS|NVPL|ZenDNN|AMX), )+`)
	gpuBackend   = regexp.MustCompile(`(?i)CUDA|ROCm|HIP|Vulkan|SYCL|OpenCL|MUSA`)
	deviceNumber = regexp.MustCompile(`^[A-Za-z]+(\d{1,3})$`)
)

// loggedDevices returns the devices that a log lists last.
func loggedDevices(log []byte) []device {
	if lists := deviceList.FindAllIndex(log, -1); lists != nil {
		log = log[lists[len(lists)-1][0]:]
	}
	var devices []device
	for _, m := range deviceLine.FindAllSubmatch(log, maxAxis) {
		devices = append(devices, device{gpuName(string(bytes.Join([][]byte{m[1], m[3], m[4]}, nil))), string(m[2])})
	}
	return devices
}

// listedDevices returns the local devices in a row of JSON or CSV.
func listedDevices(r row) []device {
	i := r.index("gpu_info")
	if i < 0 || strings.Contains(r.values[i], "RPC") {
		return nil
	}
	list := r.values[i]
	if !r.has("backends") {
		list = oldSeparator.ReplaceAllString(list, "$1,$2")
	}
	var devices []device
	for _, name := range listedDevice.FindAllString(list, maxAxis) {
		if withoutPlaces(name) == clip(name) { // a remote device is named by its address
			devices = append(devices, device{name: gpuName(name)})
		}
	}
	return devices
}

// gpuName drops the driver that Vulkan appends to a card's name.
func gpuName(device string) string { return driverName.ReplaceAllString(clip(device), "") }

func hardwareOf(devices []device) run.Hardware {
	var names, sizes []string
	for _, d := range devices {
		names, sizes = append(names, d.name), append(sizes, d.mib)
	}
	var h run.Hardware
	setGPUs(&h, names)
	mib, _ := parseNumber(common(sizes), 0)
	h.VRAMGB = gigabytes(mib)
	markDetected(&h)
	return h
}

// rowHardware describes what a row of llama-bench ran on.
func rowHardware(r row, logged []device) run.Hardware {
	var h run.Hardware
	switch {
	case r.text("devices", "dev") == "none":
	case !r.has("build_commit"):
		h = hardwareOf(usedDevices(r, logged))
	case len(gpuBackend.FindAllString(llamaBackend(r), 2)) < 2:
		h = hardwareOf(usedDevices(r, listedDevices(r)))
	default: // Each backend lists a card again, so their number is unknown.
		devices := listedDevices(r)
		slices.SortFunc(devices, func(a, b device) int { return strings.Compare(a.name, b.name) })
		h = hardwareOf(slices.Compact(devices))
		h.GPUCount = 0
	}
	h.CPU = unless("CPU")(mathLibrary.ReplaceAllString(r.text("cpu_info"), ""))
	markDetected(&h)
	return h
}

// usedDevices narrows the devices to those that a row's settings choose.
func usedDevices(r row, devices []device) []device {
	if chosen := unless("auto")(r.text("devices", "dev")); chosen != "" {
		var places []int
		for name := range strings.SplitSeq(chosen, "/") {
			m := deviceNumber.FindStringSubmatch(name)
			if m == nil {
				return devices
			}
			places = append(places, digits(m[1]))
		}
		devices = devicesAt(devices, places)
	}
	if r.text("split_mode", "sm") == "none" {
		return devicesAt(devices, []int{digits(r.text("main_gpu"))})
	}
	var places []int
	for i, share := range strings.Split(r.text("tensor_split", "ts"), "/") {
		if n, _ := parseNumber(share, r.delimiter); n.Or(0) > 0 {
			places = append(places, i)
		}
	}
	return devicesAt(devices, places)
}

// devicesAt returns the devices in some places of a list, or all if the places do not fit it.
func devicesAt(devices []device, places []int) []device {
	if len(places) == 0 || slices.Max(places) >= len(devices) {
		return devices
	}
	var chosen []device
	for _, i := range places {
		chosen = append(chosen, devices[i])
	}
	return chosen
}
