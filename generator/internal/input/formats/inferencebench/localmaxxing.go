package inferencebench

import (
	"cmp"
	"strconv"
	"strings"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
)

// LocalMaxxing reads a LocalMaxxing submission: a matrix of llm-inference-bench
// with what its owner stated about the server.
var LocalMaxxing = reader.Reader{
	Name:        "LocalMaxxing",
	Markers:     []string{"inference_matrix"},
	KnowsObject: func(doc reader.Field) bool { return doc.TextAt("kind") == "inference_matrix" },
	ReadObject:  readLocalMaxxing,
}

var hardwareClasses = map[string]string{
	"DISCRETE_GPU": "Discrete GPU",
	"UNIFIED":      "Unified memory",
	"CPU_ONLY":     "CPU only",
}

func readLocalMaxxing(s *reader.Source, doc reader.Field) {
	doc.Need("payload.benchmark")
	p := doc.At("payload")
	r := newMatrix(p.At("benchmark")).run()
	r.Model.Repo, r.Model.Revision = text.Model(p.TextAt("hfId")), p.TextAt("modelRevision")
	r.Engine = run.Engine{
		Name:         cmp.Or(r.Engine.Name, p.TextAt("engineName")),
		Version:      cmp.Or(p.TextAt("engineVersion"), r.Engine.Version),
		Quantization: p.TextAt("quantization"),
		Backend:      p.TextAt("backend"),
		Repository:   p.TextAt("engineRepository"),
		Build:        cmp.Or(p.TextAt("engineBuild"), p.TextAt("engineCommit")),
	}
	r.Launch.Command = p.At("commandSnippet").LongText()

	h := p.At("hardware")
	r.Hardware = run.Hardware{
		Type:     cmp.Or(hardwareClasses[h.TextAt("hwClass")], h.TextAt("hwClass")),
		GPU:      cmp.Or(h.TextAt("gpuName"), chipName(h)),
		GPUCount: h.Count("gpuCount"),
		VRAMGB:   reader.Plausible(h.Number("vramGb")),
		CPU:      h.TextAt("cpu"),
		RAMGB:    reader.Plausible(h.Number("ramGb", "unifiedMemoryGb")),
		OS:       h.TextAt("os"),
	}
	if names, memory := listedGPUs(h.At("gpus"), "gpuName", "vramGb"); len(names) > 0 {
		reader.SetGPUs(&r.Hardware, names)
		r.Hardware.VRAMGB = reader.Plausible(memory)
	}
	s.Add(reader.Record{Run: r, Setup: reader.SetupOf(&r, strconv.Itoa(r.Method.KVBudget))})
}

// chipName joins the parts of a name such as "Apple M4 Max". A variant may
// repeat the family, or be "base".
func chipName(hardware reader.Field) string {
	name := reader.Unless("base")(hardware.TextAt("chipVariant"))
	for _, part := range []string{hardware.TextAt("chipFamily"), hardware.TextAt("chipVendor")} {
		if !strings.Contains(name, part) {
			name = strings.TrimSpace(part + " " + name)
		}
	}
	return name
}
