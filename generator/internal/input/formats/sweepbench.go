package formats

import (
	"bytes"
	"cmp"
	"regexp"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/model/run"
)

// sweepBench reads llama-sweep-bench, which fills the context one micro-batch
// at a time. A row times decode at its depth, and then the next micro-batch.
var sweepBench = reader{
	name:        "llama-sweep-bench",
	knowsObject: func(doc field) bool { return doc.has("pp", "tg", "n_kv", "speed_tg") },
	headers:     []header{{"s_tg t/s", "n_kv", "pp", "tg"}},
	readTable:   readSweepBench,
}

var sweepBenchNotes = []run.Footnote{
	{Phase: run.Prefill, Text: "The speed is that of the last micro-batch, with the rest of the context cached."},
	{Phase: run.Decode, Text: "One sequence generates after its context has been filled, which is not timed. Sampling is not included."},
	{Text: "Each cell is measured once, inside the engine with no server or network."},
}

func readSweepBench(s *source, t *table) {
	logged := sweptRun(t)
	record := sweepRecord(logged, batchedHeader(s, t.before))
	var last llamaBenchTest
	step := 0
	for i, row := range t.rows {
		if row.has("n_kv_max") {
			record = sweepRecord(logged, row)
		}
		test := llamaBenchTest{prompt: row.count("pp"), output: row.count("tg"), depth: row.count("n_kv")}
		record.Run.Measurements = sweepCells(test, row)
		if s.fault != nil {
			return
		}
		s.extend(record)
		step = test.prompt
		if i > 0 {
			step = test.depth - last.depth
		}
		last = test
	}
	if f := s.tableFailure(t); f.reason != "" {
		var tried []run.Measurement
		last.depth += step
		if step > 0 {
			tried = sweepCells(last, row{})
		}
		s.addFailure(record, f, tried)
	}
}

var ggufName = regexp.MustCompile(`[\w.+-]+\.gguf\b`)

// sweptRun returns what the text above a table says. The tool exists for
// llama.cpp and for ik_llama.cpp, so the table alone names no engine.
func sweptRun(t *table) run.Run {
	r := loggedRun(t.before)
	if r.Engine.Name != ikLlama && !bytes.Contains(t.before, []byte("llama_context: ")) {
		r.Engine.Name = ""
	}
	if r.Model.Name == "" {
		r.Model.Name = cmp.Or(echoOf(t.before, "sweep-bench").model(), text.Model(clip(common(ggufName.FindAllString(string(t.before), maxAxis)))), sizedHeading(t.headings))
		r.Engine.Quantization = quantizationOf(r.Model.Name, "")
	}
	r.Tool.Name, r.Method.Footnotes = "llama-sweep-bench", sweepBenchNotes
	return r
}

func sweepRecord(r run.Run, options row) Record {
	r.Launch.Settings, _ = llamaSettings(options, nil)
	return Record{Run: r, Source: Engine, Setup: setupOf(&r)}
}

// sweepCells returns a row's prefill and decode, without figures if the row is empty.
func sweepCells(test llamaBenchTest, r row) []run.Measurement {
	var cells []run.Measurement
	if test.prompt > 0 {
		m := llamaBenchTest{prompt: test.prompt, depth: test.depth}.cell()
		m.TotalTPS, m.DurationS = r.number("speed_pp", "s_pp t/s"), nonZero(r.number("t_pp", "t_pp s"))
		cells = append(cells, m)
	}
	if test.output > 0 {
		m := llamaBenchTest{output: test.output, depth: test.depth}.cell()
		setDecode(&m, r.number("speed_tg", "s_tg t/s"))
		m.DurationS, m.OutputTokens = nonZero(r.number("t_tg", "t_tg s")), run.Of(float64(test.output))
		cells = append(cells, m)
	}
	return cells
}
