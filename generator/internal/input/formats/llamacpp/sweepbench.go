package llamacpp

import (
	"bytes"
	"cmp"
	"regexp"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
)

// SweepBench reads llama-sweep-bench, which fills the context one micro-batch
// at a time. A row times decode at its depth, and then the next micro-batch.
var SweepBench = reader.Reader{
	Name:        "llama-sweep-bench",
	KnowsObject: func(doc reader.Field) bool { return doc.Has("pp", "tg", "n_kv", "speed_tg") },
	Headers:     []reader.Header{{"s_tg t/s", "n_kv", "pp", "tg"}},
	ReadTable:   readSweepBench,
}

var sweepBenchNotes = []run.Footnote{
	{Phase: run.Prefill, Text: "The speed is that of the last micro-batch, with the rest of the context cached."},
	{Phase: run.Decode, Text: "One sequence generates after its context has been filled, which is not timed. Sampling is not included."},
	{Text: "Each cell is measured once, inside the engine with no server or network."},
}

func readSweepBench(s *reader.Source, t *reader.Table) {
	logged := sweptRun(t, s.Section)
	record := sweepRecord(logged, batchedHeader(s, t.Before))
	var last llamaBenchTest
	step := 0
	for i, row := range t.Rows {
		if row.Has("n_kv_max") {
			record = sweepRecord(logged, row)
		}
		test := llamaBenchTest{prompt: row.Count("pp"), output: row.Count("tg"), depth: row.Count("n_kv")}
		record.Run.Measurements = sweepCells(test, row)
		if s.Fault != nil {
			return
		}
		record.Recorded = row.Recorded(batchColumns...)
		s.Extend(record)
		step = test.prompt
		if i > 0 {
			step = test.depth - last.depth
		}
		last = test
	}
	if f := s.TableFailure(t); f.Reason != "" {
		var tried []run.Measurement
		last.depth += step
		if step > 0 {
			tried = sweepCells(last, reader.Row{})
		}
		s.AddFailure(record, f, tried)
	}
}

var ggufName = regexp.MustCompile(`[\w.+-]+\.gguf\b`)

// sweptRun returns what the text above a table says. The tool exists for
// llama.cpp and for ik_llama.cpp, so the table alone names no engine.
func sweptRun(t *reader.Table, section pasted.Section) run.Run {
	r := loggedRun(t.Before)
	if r.Engine.Name != ikLlama && !bytes.Contains(t.Before, []byte("llama_context: ")) {
		r.Engine.Name = ""
	}
	if r.Model.Name == "" {
		r.Model.Name = cmp.Or(pasted.LastCommand(t.Before, "sweep-bench").Model(), text.Model(pasted.Clip(reader.Common(ggufName.FindAllString(string(t.Before), reader.MaxAxis)))), section.SizedHeading())
		r.Engine.Quantization = QuantizationOf(r.Model.Name, "")
	}
	r.Tool.Name, r.Method.Footnotes = "llama-sweep-bench", sweepBenchNotes
	return r
}

func sweepRecord(r run.Run, options reader.Row) reader.Record {
	r.Launch.Settings, _ = llamaSettings(options, nil)
	return reader.Record{Run: r, Timer: reader.Engine, Setup: reader.SetupOf(&r)}
}

// sweepCells returns a row's prefill and decode, without figures if the row is empty.
func sweepCells(test llamaBenchTest, r reader.Row) []run.Measurement {
	var cells []run.Measurement
	if test.prompt > 0 {
		m := llamaBenchTest{prompt: test.prompt, depth: test.depth}.cell()
		m.TotalTPS, m.DurationS = r.Number("speed_pp", "s_pp t/s"), reader.NonZero(r.Number("t_pp", "t_pp s"))
		cells = append(cells, m)
	}
	if test.output > 0 {
		m := llamaBenchTest{output: test.output, depth: test.depth}.cell()
		reader.SetDecode(&m, r.Number("speed_tg", "s_tg t/s"))
		m.DurationS, m.OutputTokens = reader.NonZero(r.Number("t_tg", "t_tg s")), run.Of(float64(test.output))
		cells = append(cells, m)
	}
	return cells
}
