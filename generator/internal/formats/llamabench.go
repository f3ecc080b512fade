package formats

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"benchsite/generator/internal/run"
)

// llamaBench reads llama.cpp's llama-bench, which times one sequence inside
// the engine's own process. A row is one test.
var llamaBench = reader{
	name:        "llama-bench",
	markers:     []string{"avg_ts", "model_n_params", "build_commit"},
	knowsObject: func(doc field) bool { return doc.has("avg_ts", "n_prompt") },
	headers: []header{
		{"avg_ts", "n_prompt", "n_gen"},
		{"t/s", "test", "model", "size", "params", "backend"},
	},
	editedHeaders: []header{{"t/s", "test", "model", "backend"}, {"t/s", "test", "model", "size"}, {"t/s", "test", "model", "params"}, {"t/s", "test", "model", "ngl"}},
	readTable:     readLlamaBench,
}

// llamaBenchColumns are the columns that are not settings.
var llamaBenchColumns = strings.Fields(`n_prompt n_gen n_depth test test_time avg_ns stddev_ns avg_ts stddev_ts samples_ns samples_ts t/s
	build_commit build_number cpu_info gpu_info backends backend model model_filename model_type model_size model_n_params`)

var llamaBenchNotes = []run.Footnote{
	{Phase: run.Prefill, Text: "Where part of the context is cached, the speed is that of the remaining tokens only."},
	{Phase: run.Decode, Text: "One sequence generates after its context has been filled, which is not timed. Sampling is not included."},
	{Phase: run.EndToEnd, Text: "Output tokens over the time for the prompt and the output together. llama-bench's own figure also counts the prompt's tokens."},
	{Text: "Speeds are means over llama-bench's repetitions, measured inside the engine with no server or network."},
}

func readLlamaBench(s *source, t *table) {
	engine, logged := loggedEngine(t.after), loggedDevices(t.before)
	for _, row := range t.rows {
		if s.fault != nil {
			return
		}
		r := run.Run{Tool: run.Tool{Name: "llama-bench"}, Engine: engine, Hardware: rowHardware(row, logged), Date: row.date("test_time")}
		if row.has("build_commit") {
			r.Engine = llamaEngine(row.text("build_commit"), row.text("build_number"))
		}
		label := unless("...", "…")(row.text("model_type", "model"))
		r.Model.Name = cmp.Or(modelName(row.text("model_filename")), modelName(label))
		if (row.has("model_filename") || row.has("model")) && row.text("model_filename")+label == "" {
			s.warn(row.offsets[0], "this row names no model, so it is left out", "remove totals and notes from the table")
			continue
		}
		r.Engine.Backend, r.Engine.Quantization = llamaBackend(row), quantizationOf(r.Model.Name, label)
		settings, unknown := llamaSettings(row, llamaBenchColumns)
		r.Launch.Settings = settings
		r.Measurements = []run.Measurement{llamaBenchCell(row)}
		r.Method.Footnotes = llamaBenchNotes
		s.extend(Record{Run: r, Setup: setupOf(&r, append(unknown, label, row.text("model_filename"))...), Fragment: true})
	}
}

// llamaBackend names the backends, for which builds of 2024 have a column each.
func llamaBackend(r row) string {
	var used []string
	for _, name := range []string{"CUDA", "Vulkan", "Metal", "SYCL", "OpenCL", "Kompute", "RPC", "BLAS"} {
		if switchValue("", "on")(r.text(strings.ToLower(name))) == "on" {
			used = append(used, name)
		}
	}
	return cmp.Or(r.text("backends", "backend"), strings.Join(used, ","))
}

// llamaTest matches a test's name. What llama.cpp calls "@ d512", ik_llama.cpp calls "@pp512".
var llamaTest = regexp.MustCompile(`^(?:pp ?(\d{1,9}))?\+?(?:tg ?(\d{1,9}))?(?: *@ *(?:d|pp)(\d{1,9}))?$`)

// llamaBenchTest returns the lengths of a row's test.
func llamaBenchTest(r row) (prompt, output, depth int) {
	if r.has("n_prompt") && !strings.Contains(r.text("test"), "@pp") {
		if r.has("n_depth") {
			depth = r.count("n_depth")
		}
		prompt, output = r.count("n_prompt"), r.count("n_gen")
	} else if m := llamaTest.FindStringSubmatch(r.text("test")); m != nil {
		prompt, output, depth = digits(m[1]), digits(m[2]), digits(m[3])
	}
	if prompt+output == 0 {
		r.wrong("is not a test such as pp512 or tg128 @ d4096", "n_prompt", "test")
	}
	return prompt, output, depth
}

// digits returns the value of what a pattern matched as digits, or 0 for "".
func digits(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

func llamaBenchCell(r row) run.Measurement {
	prompt, output, depth := llamaBenchTest(r)
	speed, deviation := r.spread("avg_ts", "t/s")
	if r.has("stddev_ts") {
		deviation = r.number("stddev_ts")
	}
	m := run.Measurement{Key: run.Key{Context: depth + prompt, Concurrency: 1}}
	m.DurationS, m.OutputTokens = nonZero(r.number("avg_ns")).Times(1e-9), run.Positive(float64(output))
	// The mean of rates is never far above the rate of the mean time.
	if ratio := speed.Times(m.DurationS.Or(0) / float64(prompt+output)).Or(0); ratio > 20 || ratio > 0 && ratio < 0.5 {
		doubt(&m, "the speed does not agree with the recorded time")
	}
	share := 1.0
	switch {
	case output == 0:
		m.Phase, m.CachedTokens, m.Cache = run.Prefill, depth, cacheAt(depth)
	case prompt == 0:
		m.Phase, m.Workload = run.Decode, replyLabel(output)
		m.PerRequestTPS, m.ITLMs = speed, perThousand(speed)
	default:
		m.Phase, m.CachedTokens, m.Cache, m.OutputLength = run.EndToEnd, depth, cacheAt(depth), output
		share = float64(output) / float64(prompt+output)
	}
	m.TotalTPS, m.TotalTPSStddev = speed.Times(share), nonZero(deviation).Times(share)
	return m
}

// cacheAt returns the state of the cache when it holds so many tokens of a prompt.
func cacheAt(cached int) run.Cache {
	if cached > 0 {
		return run.Warm
	}
	return run.Cold
}

// replyLabel names a decode test by its length, as llama.cpp's tools do.
func replyLabel(tokens int) string { return "tg" + strconv.Itoa(tokens) }

// perThousand turns tokens a second into milliseconds a token, and back.
func perThousand(n run.Number) run.Number { return run.Of(1000).Over(n) }
