package inferencebench

import (
	"cmp"
	"strconv"
	"strings"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/loosejson"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/model/run"
)

// LilBench reads lil-bench, which runs llm-inference-bench beside the server
// and records the server's command and machine.
var LilBench = reader.Reader{
	Name:        "lil-bench",
	Markers:     []string{"lil-bench-result/1"},
	KnowsObject: func(doc reader.Field) bool { return strings.HasPrefix(doc.TextAt("schema"), "lil-bench-result/") },
	ReadObject:  readLilBench,
}

func readLilBench(s *reader.Source, doc reader.Field) {
	x := newMatrix(doc.At("results.bench"))
	r := x.run()
	r.Date = cmp.Or(doc.Date("finished", "started"), r.Date)
	r.Model.Served = cmp.Or(r.Model.Served, text.Model(doc.TextAt("server.api.model_id")))
	r.Engine.Version = cmp.Or(doc.TextAt("server.api.version"), r.Engine.Version)
	r.Method.Facts = reader.WithFact(r.Method.Facts, "lil-bench profile", doc.TextAt("profile"))
	r.Warnings = append(r.Warnings, lilWarnings(doc)...)
	if len(r.Measurements) > 0 {
		r.Measurements = x.withPlan(r.Measurements, doc.At("plan"))
	}
	// With --url, the container that it describes need not be the server's.
	if url := doc.TextAt("server.url"); url == "" || mask.IsLoopback(url) {
		r.Engine.Build = doc.TextAt("image.alias")
		r.Launch.Command, r.Launch.Env = commandOf(doc.At("server.argv")), tuningVariables(doc.At("server.environment"))
		describeLilHardware(&r.Hardware, doc.At("hardware"))
	}
	s.Add(reader.Record{Run: r, Setup: reader.SetupOf(&r, strconv.Itoa(r.Method.KVBudget))})
}

func lilWarnings(doc reader.Field) []string {
	var warnings []string
	if status := doc.TextAt("status"); status == "failed" || status == "interrupted" {
		warnings = append(warnings, "lil-bench marked this run as "+status+".")
	}
	if doc.Flag("client.allow_busy") {
		warnings = append(warnings, "The server had other requests when the benchmark began.")
	}
	if verdict := doc.TextAt("summary.throttle_verdict"); verdict == "thermal" || verdict == "hw_slowdown" {
		warnings = append(warnings, "lil-bench saw a GPU slow itself down during the benchmark.")
	}
	return warnings
}

func describeLilHardware(h *run.Hardware, inventory reader.Field) {
	if names, memory := listedGPUs(inventory.At("gpus"), "name", "memory_total_mib"); len(names) > 0 {
		reader.SetGPUs(h, names)
		_, limit := listedGPUs(inventory.At("gpus"), "name", "power.enforced_limit_w")
		h.VRAMGB, h.PowerLimitW = reader.Gigabytes(memory), cmp.Or(reader.Plausible(limit), h.PowerLimitW)
	}
	h.CPU = inventory.TextAt("cpu.lscpu.Model name")
	h.RAMGB = reader.Gigabytes(inventory.Number("memory.mem_total_mib"))
	reader.MarkDetected(h)
}

// withPlan adds the cells that lil-bench never asked for, with its reasons.
func (x *matrix) withPlan(cells []run.Measurement, plan reader.Field) []run.Measurement {
	places := make(map[run.Key]int, len(cells))
	for i := range cells {
		places[cells[i].Key] = i
	}
	for step := range plan.List() {
		if step.TextAt("status") != "skipped" || len(cells) > reader.MaxRunCells {
			continue
		}
		context := step.Count("context", "requested_context")
		m := run.Measurement{Key: x.key(x.phase, context, max(1, step.Count("concurrency"))), Cache: x.cache}
		if step.TextAt("kind") == "prefill" {
			m.Key, m.Cache = x.key(run.Prefill, context, 1), run.Cold
		}
		m.Status, m.Reason = run.NotRun, x.public(step.TextAt("reason"))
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
	tuningVariable = reader.AnyOf(`(VLLM|NCCL|B12X|FLASHINFER|OMP)_[A-Z0-9_]{1,80}`)
	// tuningValue has no room for an address or a path.
	tuningValue = reader.AnyOf(`-?\d{1,12}(\.\d+)? [A-Za-z_,]{1,32}\d{0,3}x?`)
)

// tuningVariables returns those of the server's variables that bear on speed.
func tuningVariables(environment reader.Field) map[string]string {
	var env map[string]string
	for name, f := range environment.Fields() {
		value := f.Text()
		if !tuningVariable.MatchString(name) || reader.PrivateKey.MatchString(reader.FlagName(name)) || !tuningValue.MatchString(value) || len(env) == reader.MaxColumns {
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
func commandOf(argv reader.Field) string {
	if !argv.Is(loosejson.Array) {
		return argv.LongText()
	}
	var words []string
	for arg := range argv.List() {
		if words = append(words, text.ShellWord(arg.LongText())); len(words) > reader.MaxAxis {
			argv.Src.TooMany(argv.Offset(), "arguments in one command", reader.MaxAxis)
		}
	}
	return strings.Join(words, " ")
}
