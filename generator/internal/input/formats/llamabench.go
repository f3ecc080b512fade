package formats

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/model/run"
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

// ikColumns are those that only ik_llama.cpp's llama-bench prints.
var ikColumns = strings.Fields("mla mla_attn amb attn_max_batch rtr fmoe fused_moe ser ger mqkv muge thp")

var llamaBenchNotes = []run.Footnote{
	{Phase: run.Prefill, Text: "Where part of the context is cached, the speed is that of the remaining tokens only."},
	{Phase: run.Decode, Text: "One sequence generates after its context has been filled, which is not timed. Sampling is not included."},
	{Phase: run.EndToEnd, Text: "Output tokens over the time for the prompt and the output together. llama-bench's own figure also counts the prompt's tokens."},
	{Text: "Speeds are means over llama-bench's repetitions, measured inside the engine with no server or network."},
}

func readLlamaBench(s *source, t *table) {
	engine, logged := loggedEngine(t.build), loggedDevices(t.before)
	ikTests := slices.ContainsFunc(t.rows, func(r row) bool { return strings.Contains(r.text("test"), "@pp") })
	var last *Record
	for _, row := range t.rows {
		if s.fault != nil {
			return
		}
		r := run.Run{Tool: run.Tool{Name: "llama-bench"}, Engine: engine, Hardware: rowHardware(row, logged), Date: row.date("test_time")}
		if row.has("build_commit") {
			r.Engine = llamaEngine(row.text("build_commit"), row.text("build_number"))
		}
		if row.index(ikColumns...) >= 0 || ikTests {
			r.Engine.Name = ikLlama
		}
		label := unless("...", "…")(row.text("model_type", "model"))
		r.Model.Name = cmp.Or(text.Model(row.text("model_filename")), text.Model(label))
		if (row.has("model_filename") || row.has("model")) && row.text("model_filename")+label == "" {
			s.strayRow(row, "model", testCell.MatchString(row.text("test")) || row.text("test_time") != "")
			continue
		}
		r.Engine.Backend, r.Engine.Quantization = llamaBackend(row), quantizationOf(text.Model(row.text("model_filename")), label)
		settings, unknown := llamaSettings(row, llamaBenchColumns)
		r.Launch.Settings = settings
		r.Measurements = []run.Measurement{llamaBenchCell(row)}
		r.Method.Footnotes = llamaBenchNotes
		last = &Record{Run: r, Setup: setupOf(&r, append(unknown, label, row.text("model_filename"))...), Fragment: true, Source: Engine}
		s.extend(*last)
	}
	s.addLlamaBenchFailure(t, last)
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

// A llamaBenchTest is the lengths of a test, in tokens.
type llamaBenchTest struct{ prompt, output, depth int }

func testOf(r row) llamaBenchTest {
	var test llamaBenchTest
	if r.has("n_prompt") && !strings.Contains(r.text("test"), "@pp") {
		if r.has("n_depth") {
			test.depth = r.count("n_depth")
		}
		test.prompt, test.output = r.count("n_prompt"), r.count("n_gen")
	} else if m := llamaTest.FindStringSubmatch(r.text("test")); m != nil {
		test = llamaBenchTest{digits(m[1]), digits(m[2]), digits(m[3])}
	}
	if test.prompt+test.output == 0 {
		r.wrong("is not a test such as pp512 or tg128 @ d4096", "n_prompt", "test")
	}
	return test
}

// cell returns the test's cell, without figures.
func (t llamaBenchTest) cell() run.Measurement {
	m := run.Measurement{Key: run.Key{Context: t.depth + t.prompt, Concurrency: 1}}
	switch {
	case t.output == 0:
		m.Phase, m.CachedTokens, m.Cache = run.Prefill, t.depth, cacheAt(t.depth)
	case t.prompt == 0:
		m.Phase, m.Workload = run.Decode, replyLabel(t.output)
	default:
		m.Phase, m.CachedTokens, m.Cache, m.OutputLength = run.EndToEnd, t.depth, cacheAt(t.depth), t.output
	}
	return m
}

// digits returns the value of what a pattern matched as digits, or 0 for "".
func digits[T string | []byte](text T) int {
	n, _ := strconv.Atoi(string(text))
	return n
}

func llamaBenchCell(r row) run.Measurement {
	test := testOf(r)
	m, tokens := test.cell(), float64(test.prompt+test.output)
	speed, deviation := r.spread("avg_ts", "t/s")
	if r.has("stddev_ts") {
		deviation = r.number("stddev_ts")
	}
	m.DurationS, m.OutputTokens = nonZero(r.number("avg_ns")).Times(1e-9), run.Positive(float64(test.output))
	// The mean of rates is never far above the rate of the mean time.
	if ratio := speed.Times(m.DurationS.Or(0) / tokens).Or(0); ratio > 20 || ratio > 0 && ratio < 0.5 {
		doubt(&m, "the speed does not agree with the recorded time")
	}
	share := 1.0
	if m.Phase == run.Decode {
		setDecode(&m, speed)
	}
	if m.Phase == run.EndToEnd {
		share = float64(test.output) / tokens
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

// setDecode makes a cell the decode of sequences that share a total speed equally.
func setDecode(m *run.Measurement, total run.Number) {
	m.Phase, m.TotalTPS, m.PerRequestTPS = run.Decode, total, total.Over(run.Of(float64(m.Concurrency)))
	m.ITLMs = perThousand(m.PerRequestTPS)
}

// perThousand turns tokens a second into milliseconds a token, and back.
func perThousand(n run.Number) run.Number { return run.Of(1000).Over(n) }
