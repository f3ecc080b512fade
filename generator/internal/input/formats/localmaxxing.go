package formats

import (
	"cmp"
	"strconv"
	"strings"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/model/run"
)

// localMaxxing reads a LocalMaxxing submission: a matrix of llm-inference-bench
// with what its owner stated about the server.
var localMaxxing = reader{
	name:        "LocalMaxxing",
	markers:     []string{"inference_matrix"},
	knowsObject: func(doc field) bool { return doc.text("kind") == "inference_matrix" },
	readObject:  readLocalMaxxing,
}

var hardwareClasses = map[string]string{
	"DISCRETE_GPU": "Discrete GPU",
	"UNIFIED":      "Unified memory",
	"CPU_ONLY":     "CPU only",
}

func readLocalMaxxing(s *source, doc field) {
	doc.need("payload.benchmark")
	p := doc.get("payload")
	r := newMatrix(p.get("benchmark")).run()
	r.Model.Repo, r.Model.Revision = text.Model(p.text("hfId")), p.text("modelRevision")
	r.Engine = run.Engine{
		Name:         cmp.Or(r.Engine.Name, p.text("engineName")),
		Version:      cmp.Or(p.text("engineVersion"), r.Engine.Version),
		Quantization: p.text("quantization"),
		Backend:      p.text("backend"),
		Repository:   p.text("engineRepository"),
		Build:        cmp.Or(p.text("engineBuild"), p.text("engineCommit")),
	}
	r.Launch.Command = p.get("commandSnippet").longText()

	h := p.get("hardware")
	r.Hardware = run.Hardware{
		Type:     cmp.Or(hardwareClasses[h.text("hwClass")], h.text("hwClass")),
		GPU:      cmp.Or(h.text("gpuName"), chipName(h)),
		GPUCount: h.count("gpuCount"),
		VRAMGB:   plausible(h.number("vramGb")),
		CPU:      h.text("cpu"),
		RAMGB:    plausible(h.number("ramGb", "unifiedMemoryGb")),
		OS:       h.text("os"),
	}
	if names, memory := gpuList(h.get("gpus"), "gpuName", "vramGb"); len(names) > 0 {
		setGPUs(&r.Hardware, names)
		r.Hardware.VRAMGB = plausible(memory)
	}
	s.add(Record{Run: r, Setup: setupOf(&r, strconv.Itoa(r.Method.KVBudget))})
}

// chipName joins the parts of a name such as "Apple M4 Max". A variant may
// repeat the family, or be "base".
func chipName(hardware field) string {
	name := unless("base")(hardware.text("chipVariant"))
	for _, part := range []string{hardware.text("chipFamily"), hardware.text("chipVendor")} {
		if !strings.Contains(name, part) {
			name = strings.TrimSpace(part + " " + name)
		}
	}
	return name
}
