package formats

import (
	"cmp"
	"strconv"
	"strings"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/loosejson"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/model/run"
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
	x := newMatrix(doc.get("results.bench"))
	r := x.run()
	r.Date = cmp.Or(doc.date("finished", "started"), r.Date)
	r.Model.Served = cmp.Or(r.Model.Served, text.Model(doc.text("server.api.model_id")))
	r.Engine.Version = cmp.Or(doc.text("server.api.version"), r.Engine.Version)
	r.Method.Facts = withFact(r.Method.Facts, "lil-bench profile", doc.text("profile"))
	r.Warnings = append(r.Warnings, lilWarnings(doc)...)
	if len(r.Measurements) > 0 {
		r.Measurements = x.withPlan(r.Measurements, doc.get("plan"))
	}
	// With --url, the container that it describes need not be the server's.
	if url := doc.text("server.url"); url == "" || mask.IsLoopback(url) {
		r.Engine.Build = doc.text("image.alias")
		r.Launch.Command, r.Launch.Env = commandOf(doc.get("server.argv")), tuningVariables(doc.get("server.environment"))
		describeLilHardware(&r.Hardware, doc.get("hardware"))
	}
	s.add(Record{Run: r, Setup: setupOf(&r, strconv.Itoa(r.Method.KVBudget))})
}

func lilWarnings(doc field) []string {
	var warnings []string
	if status := doc.text("status"); status == "failed" || status == "interrupted" {
		warnings = append(warnings, "lil-bench marked this run as "+status+".")
	}
	if doc.flag("client.allow_busy") {
		warnings = append(warnings, "The server had other requests when the benchmark began.")
	}
	if verdict := doc.text("summary.throttle_verdict"); verdict == "thermal" || verdict == "hw_slowdown" {
		warnings = append(warnings, "lil-bench saw a GPU slow itself down during the benchmark.")
	}
	return warnings
}

func describeLilHardware(h *run.Hardware, inventory field) {
	if names, memory := gpuList(inventory.get("gpus"), "name", "memory_total_mib"); len(names) > 0 {
		setGPUs(h, names)
		_, limit := gpuList(inventory.get("gpus"), "name", "power.enforced_limit_w")
		h.VRAMGB, h.PowerLimitW = gigabytes(memory), cmp.Or(plausible(limit), h.PowerLimitW)
	}
	h.CPU = inventory.text("cpu.lscpu.Model name")
	h.RAMGB = gigabytes(inventory.number("memory.mem_total_mib"))
	markDetected(h)
}

// withPlan adds the cells that lil-bench never asked for, with its reasons.
func (x *matrix) withPlan(cells []run.Measurement, plan field) []run.Measurement {
	places := make(map[run.Key]int, len(cells))
	for i := range cells {
		places[cells[i].Key] = i
	}
	for step := range plan.items() {
		if step.text("status") != "skipped" || len(cells) > maxRunCells {
			continue
		}
		context := step.count("context", "requested_context")
		m := run.Measurement{Key: x.key(x.phase, context, max(1, step.count("concurrency"))), Cache: x.cache}
		if step.text("kind") == "prefill" {
			m.Key, m.Cache = x.key(run.Prefill, context, 1), run.Cold
		}
		m.Status, m.Reason = run.NotRun, x.public(step.text("reason"))
		if strings.Contains(m.Reason, "KV tokens") {
			m.Status, m.Reason = run.OverCapacity, ""
		}
		if i, present := places[m.Key]; !present {
			places[m.Key], cells = len(cells), append(cells, m)
		} else if cells[i].Status == run.NotRun {
			cells[i] = m
		}
	}
	return cells
}

var (
	tuningVariable = anyOf(`(VLLM|NCCL|B12X|FLASHINFER|OMP)_[A-Z0-9_]{1,80}`)
	// tuningValue has no room for an address or a path.
	tuningValue = anyOf(`-?\d{1,12}(\.\d+)? [A-Za-z_,]{1,32}\d{0,3}x?`)
)

// tuningVariables returns those of the server's variables that bear on speed.
func tuningVariables(environment field) map[string]string {
	var env map[string]string
	for name, f := range environment.members() {
		value := f.Text()
		if !tuningVariable.MatchString(name) || privateKey.MatchString(flagName(name)) || !tuningValue.MatchString(value) || len(env) == maxColumns {
			continue
		}
		if env == nil {
			env = map[string]string{}
		}
		env[name] = value
	}
	return env
}

// commandOf writes a list of arguments as a shell command.
func commandOf(argv field) string {
	if !argv.is(loosejson.Array) {
		return argv.longText()
	}
	var words []string
	for arg := range argv.items() {
		if words = append(words, text.ShellWord(arg.longText())); len(words) > maxAxis {
			argv.src.tooMany(argv.offset(), "arguments in one command", maxAxis)
		}
	}
	return strings.Join(words, " ")
}
