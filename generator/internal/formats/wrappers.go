package formats

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"benchsite/generator/internal/formats/loosejson"
	"benchsite/generator/internal/run"
)

// lilBench reads lil-bench, which runs llm-inference-bench beside the server
// and records the server's command and machine.
var lilBench = reader{
	name:        "lil-bench",
	markers:     []string{"lil-bench-result/1"},
	knowsObject: func(doc field) bool { return strings.HasPrefix(doc.text("schema"), "lil-bench-result/") },
	readObject:  readLilBench,
}

func readLilBench(s *source, doc field) {
	r := newMatrix(doc.get("results.bench")).run()
	r.Date = cmp.Or(doc.date("finished", "started"), r.Date)
	r.Model.Served = cmp.Or(r.Model.Served, modelName(doc.text("server.api.model_id")))
	r.Engine.Version = cmp.Or(doc.text("server.api.version"), r.Engine.Version)
	r.Engine.Build = doc.text("image.alias")
	r.Launch.Command = commandOf(doc.get("server.argv"))
	r.Method.Facts = withFact(r.Method.Facts, "lil-bench profile", doc.text("profile"))
	if status := doc.text("status"); status == "failed" || status == "interrupted" {
		r.Warnings = append(r.Warnings, "lil-bench marked this run as "+status+".")
	}

	h := &r.Hardware
	if names, memory := gpuList(doc.get("hardware.gpus"), "name", "memory_total_mib"); len(names) > 0 {
		setGPUs(h, names)
		_, limit := gpuList(doc.get("hardware.gpus"), "name", "power.enforced_limit_w")
		h.VRAMGB, h.PowerLimitW = gigabytes(memory), cmp.Or(plausible(limit), h.PowerLimitW)
	}
	h.CPU = doc.text("hardware.cpu.lscpu.Model name")
	h.RAMGB = gigabytes(doc.number("hardware.memory.mem_total_mib"))
	markDetected(h)
	s.add(Record{Run: r, Setup: setupOf(&r, strconv.Itoa(r.Method.KVBudget))})
}

// gpuList returns a name for each card in a list, and a figure if all have the same.
func gpuList(list field, name, figure string) ([]string, run.Number) {
	var names []string
	var figures []run.Number
	for gpu := range list.items() {
		for range min(max(gpu.count("gpuCount", "count"), 1), maxAxis-len(names)) {
			names, figures = append(names, gpu.text(name, "name")), append(figures, gpu.number(figure))
		}
	}
	return names, common(figures)
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// commandOf writes a list of arguments as a shell command.
func commandOf(argv field) string {
	if !argv.is(loosejson.Array) {
		return argv.longText()
	}
	var words []string
	for arg := range argv.items() {
		word := arg.longText()
		if !plainWord.MatchString(word) {
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		if words = append(words, word); len(words) > maxAxis {
			argv.src.tooMany(argv.offset(), "arguments in one command", maxAxis)
		}
	}
	return strings.Join(words, " ")
}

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
	r.Model.Repo, r.Model.Revision = modelName(p.text("hfId")), p.text("modelRevision")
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
		GPU:      h.text("gpuName", "chipVariant", "chipFamily"),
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
