package llamacpp

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
)

// Bench reads llama.cpp's llama-bench, which times one sequence inside
// the engine's own process. A row is one test.
var Bench = reader.Reader{
	Name:        "llama-bench",
	Markers:     []string{"avg_ts", "model_n_params", "build_commit"},
	KnowsObject: func(doc reader.Field) bool { return doc.Has("avg_ts", "n_prompt") },
	Headers: []reader.Header{
		{"avg_ts", "n_prompt", "n_gen"},
		{"t/s", "test", "model", "size", "params", "backend"},
	},
	EditedHeaders: []reader.Header{{"t/s", "test", "model", "backend"}, {"t/s", "test", "model", "size"}, {"t/s", "test", "model", "params"}, {"t/s", "test", "model", "ngl"}},
	ReadTable:     readLlamaBench,
}

// llamaBenchColumns are the columns that are not settings.
var llamaBenchColumns = strings.Fields(`n_prompt n_gen n_depth test test_time avg_ns stddev_ns avg_ts stddev_ts samples_ns samples_ts t/s
	build_commit build_number cpu_info gpu_info backends backend model model_filename model_type model_size model_n_params`)

// ikColumns are those that only ik_llama.cpp's llama-bench prints.
var ikColumns = strings.Fields("mla mla_attn amb attn_max_batch rtr fmoe fused_moe ser ger mqkv muge thp")

// BenchNotes explain llama-bench's numbers.
var BenchNotes = []run.Footnote{
	{Phase: run.Prefill, Text: "Where part of the context is cached, the speed is that of the remaining tokens only."},
	{Phase: run.Decode, Text: "One sequence generates after its context has been filled, which is not timed. Sampling is not included."},
	{Phase: run.EndToEnd, Text: "Output tokens over the time for the prompt and the output together. llama-bench's own figure also counts the prompt's tokens."},
	{Text: "Speeds are means over llama-bench's repetitions, measured inside the engine with no server or network."},
}

func readLlamaBench(s *reader.Source, t *reader.Table) {
	engine, logged := loggedEngine(t.Build), loggedDevices(t.Before)
	ikTests := slices.ContainsFunc(t.Rows, func(r reader.Row) bool { return strings.Contains(r.Text("test"), "@pp") })
	var last *reader.Record
	for _, row := range t.Rows {
		if s.Fault != nil {
			return
		}
		r := run.Run{Tool: run.Tool{Name: "llama-bench"}, Engine: engine, Hardware: rowHardware(row, logged), Date: row.Date("test_time")}
		if row.Has("build_commit") {
			r.Engine = llamaEngine(row.Text("build_commit"), row.Text("build_number"))
		}
		if row.Index(ikColumns...) >= 0 || ikTests {
			r.Engine.Name = ikLlama
		}
		label := reader.Unless("...", "…")(row.Text("model_type", "model"))
		r.Model.Name = cmp.Or(text.Model(row.Text("model_filename")), text.Model(label))
		if (row.Has("model_filename") || row.Has("model")) && row.Text("model_filename")+label == "" {
			s.StrayRow(row, "model", pasted.TestCell.MatchString(row.Text("test")) || row.Text("test_time") != "")
			continue
		}
		r.Engine.Backend, r.Engine.Quantization = llamaBackend(row), QuantizationOf(text.Model(row.Text("model_filename")), label)
		settings, unknown := llamaSettings(row, llamaBenchColumns)
		r.Launch.Settings = settings
		r.Measurements = []run.Measurement{llamaBenchCell(row)}
		r.Method.Footnotes = BenchNotes
		setSize(&r, row.Text("model_n_params", "params"), row.Text("model_size", "size"))
		last = &reader.Record{Run: r, Setup: reader.SetupOf(&r, append(unknown, label, row.Text("model_filename"))...), Fragment: true, Timer: reader.Engine}
		last.Recorded = row.Recorded("test", "n_prompt", "n_gen", "n_depth")
		s.Extend(*last)
	}
	addLlamaBenchFailure(s, t, last)
}

// llamaBackend names the backends, for which builds of 2024 have a column each.
func llamaBackend(r reader.Row) string {
	var used []string
	for _, name := range []string{"CUDA", "Vulkan", "Metal", "SYCL", "OpenCL", "Kompute", "RPC", "BLAS"} {
		if switchValue("", "on")(r.Text(strings.ToLower(name))) == "on" {
			used = append(used, name)
		}
	}
	return cmp.Or(r.Text("backends", "backend"), strings.Join(used, ","))
}

// llamaTest matches a test's name. What llama.cpp calls "@ d512", ik_llama.cpp calls "@pp512".
var llamaTest = regexp.MustCompile(`^(?:pp ?(\d{1,9}))?\+?(?:tg ?(\d{1,9}))?(?: *@ *(?:d|pp)(\d{1,9}))?$`)

// A llamaBenchTest is the lengths of a test, in tokens.
type llamaBenchTest struct{ prompt, output, depth int }

func testOf(r reader.Row) llamaBenchTest {
	var test llamaBenchTest
	if r.Has("n_prompt") && !strings.Contains(r.Text("test"), "@pp") {
		if r.Has("n_depth") {
			test.depth = r.Count("n_depth")
		}
		test.prompt, test.output = r.Count("n_prompt"), r.Count("n_gen")
	} else if m := llamaTest.FindStringSubmatch(r.Text("test")); m != nil {
		test = llamaBenchTest{pasted.Digits(m[1]), pasted.Digits(m[2]), pasted.Digits(m[3])}
	}
	if test.prompt+test.output == 0 {
		r.Wrong("is not a test such as pp512 or tg128 @ d4096", "n_prompt", "test")
	}
	return test
}

// cell returns the test's cell, without figures.
func (t llamaBenchTest) cell() run.Measurement {
	m := run.Measurement{Key: run.Key{Context: t.depth + t.prompt, Concurrency: 1}}
	switch {
	case t.output == 0:
		m.Phase, m.CachedTokens, m.Cache = run.Prefill, t.depth, reader.CacheAt(t.depth)
	case t.prompt == 0:
		m.Phase, m.ReplyLength = run.Decode, t.output
	default:
		m.Phase, m.CachedTokens, m.Cache, m.OutputLength = run.EndToEnd, t.depth, reader.CacheAt(t.depth), t.output
	}
	return m
}

func llamaBenchCell(r reader.Row) run.Measurement {
	test := testOf(r)
	m, tokens := test.cell(), float64(test.prompt+test.output)
	speed, deviation := r.Spread("avg_ts", "t/s")
	if r.Has("stddev_ts") {
		deviation = r.Number("stddev_ts")
	}
	m.DurationS, m.OutputTokens = reader.NonZero(r.Number("avg_ns")).Times(1e-9), run.Positive(float64(test.output))
	// The mean of rates is never far above the rate of the mean time.
	if ratio := speed.Times(m.DurationS.Or(0) / tokens).Or(0); ratio > 20 || ratio > 0 && ratio < 0.5 {
		reader.Doubt(&m, "the speed does not agree with the recorded time")
	}
	share := 1.0
	if m.Phase == run.Decode {
		reader.SetDecode(&m, speed)
	}
	if m.Phase == run.EndToEnd {
		share, m.CombinedTPS = float64(test.output)/tokens, speed
	}
	m.TotalTPS, m.TotalTPSStddev = speed.Times(share), reader.NonZero(deviation).Times(share)
	return m
}
