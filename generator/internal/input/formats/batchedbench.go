package formats

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"

	"benchsite/generator/internal/model/run"
)

// batchedBench reads llama.cpp's llama-batched-bench. A row is a batch of
// sequences, with its prefill and its decode timed apart.
var batchedBench = reader{
	name:        "llama-batched-bench",
	markers:     []string{"speed_tg", "is_pp_shared"},
	knowsObject: func(doc field) bool { return doc.has("pp", "tg", "pl", "speed_tg") },
	headers:     []header{{"s_tg t/s", "n_kv", "pp", "tg", "b"}},
	readTable:   readBatchedBench,
}

var batchedBenchNotes = []run.Footnote{
	{Phase: run.Prefill, Text: "The speed is that of the whole batch; a shared prompt counts once."},
	{Phase: run.Decode, Text: "Sequences generate in step with each other. TTFT is the time until the whole batch is prefilled."},
	{Text: "Each cell is measured once, inside the engine with no server or network. Total tok/s is across the whole batch."},
}

// A batch is the shape of one row.
type batch struct{ prompt, output, sequences int }

// cell returns what a batch's prefill and decode have in common.
func (b batch) cell() run.Measurement {
	return run.Measurement{Key: run.Key{Context: b.prompt, Concurrency: b.sequences}, Workload: replyLabel(b.output), Cache: run.Cold}
}

func readBatchedBench(s *source, t *table) {
	logged := loggedRun(t.before)
	logged.Tool.Name, logged.Model.Name = "llama-batched-bench", cmp.Or(logged.Model.Name, headingModel(t))
	quantization := cmp.Or(logged.Engine.Quantization, quantizationOf(logged.Model.Name, ""))
	logged.Engine = loggedEngine(t.before[max(0, bytes.LastIndex(t.before, []byte("\n#"))):])
	logged.Engine.Quantization = quantization
	options, first := batchedHeader(s, t.before), len(s.file.Records)
	measured := map[string][]batch{} // by setup
	for _, row := range t.rows {
		if row.has("n_kv_max") {
			options = row
		}
		b := batch{row.count("pp"), row.count("tg"), row.count("pl", "b")}
		if b.sequences == 0 {
			row.wrong("is not 1 or more", "pl", "b")
		}
		if s.fault != nil {
			return
		}
		record := batchedRecord(logged, options)
		record.Run.Measurements = b.cells(row)
		s.extend(record)
		measured[record.Setup] = append(measured[record.Setup], b)
	}
	for i := first; i < len(s.file.Records); i++ {
		if record := &s.file.Records[i]; measured[record.Setup] != nil {
			s.addDroppedBatches(&record.Run, measured[record.Setup])
		}
	}
	if f := s.tableFailure(t); f.reason != "" {
		s.addFailure(batchedRecord(logged, options), f, nil)
	}
}

var sharedPrompt = run.Fact{Name: "Prompt", Value: "Shared by all sequences"}

func batchedRecord(r run.Run, options row) Record {
	r.Launch.Settings, _ = llamaSettings(options, nil)
	if options.has("n_kv_max") {
		r.Method.KVBudget = options.count("n_kv_max")
	}
	if options.text("is_pp_shared") == "1" {
		r.Method.Facts = append(r.Method.Facts, sharedPrompt)
	}
	if options.text("is_tg_separate") == "1" {
		r.Method.Facts = withFact(r.Method.Facts, "Decode test", "One sequence at a time")
		r.Warnings = []string{"Sequences were decoded one at a time, so the totals show no gain from batching."}
	}
	r.Method.Footnotes = batchedBenchNotes
	return Record{Run: r, Source: Engine, Setup: setupOf(&r, options.text("is_pp_shared"), unless("0")(options.text("is_tg_separate")))}
}

// cells returns a batch's prefill and decode, without figures if the row is empty.
func (b batch) cells(r row) []run.Measurement {
	cell := b.cell()
	cell.TTFTMs = nonZero(r.number("t_pp", "t_pp s")).Times(1000)
	var cells []run.Measurement
	if b.prompt > 0 {
		m := cell
		m.Phase, m.TotalTPS = run.Prefill, r.number("speed_pp", "s_pp t/s")
		cells = append(cells, m)
	}
	if b.output > 0 {
		m := cell
		setDecode(&m, r.number("speed_tg", "s_tg t/s"))
		m.OutputTokens, m.DurationS = run.Of(float64(b.sequences)*float64(b.output)), nonZero(r.number("t_tg", "t_tg s"))
		cells = append(cells, m)
	}
	return cells
}

// addDroppedBatches fills the holes that the tool leaves, without a word,
// where a batch needs more of the KV cache than there is.
func (s *source) addDroppedBatches(r *run.Run, measured []batch) {
	present, rows, levels := map[batch]bool{}, map[batch]bool{}, map[int]bool{}
	for _, b := range measured {
		present[b], rows[batch{b.prompt, b.output, 0}], levels[b.sequences] = true, true, true
	}
	if r.Method.KVBudget == 0 || !s.count(2*max(0, len(rows)*len(levels)-len(present))) {
		return
	}
	for b := range rows { // vetting sorts the cells
		for b.sequences = range levels {
			prompts := b.sequences
			if slices.Contains(r.Method.Facts, sharedPrompt) {
				prompts = 1
			}
			if present[b] || float64(prompts)*float64(b.prompt)+float64(b.sequences)*float64(b.output) <= float64(r.Method.KVBudget) {
				continue
			}
			for _, m := range b.cells(row{}) {
				m.Status = run.OverCapacity
				r.Measurements = append(r.Measurements, m)
			}
		}
	}
}

var (
	optionsLine = regexp.MustCompile(`n_kv_max = .*`)
	option      = regexp.MustCompile(`(\w+) = (-?\d{1,9})\b`)
)

// batchedHeader returns, as a row, the line of settings above a Markdown table.
func batchedHeader(s *source, before []byte) row {
	r := row{src: s}
	if lines := optionsLine.FindAll(before, -1); lines != nil {
		for _, m := range option.FindAllStringSubmatch(string(lines[len(lines)-1]), maxColumns) {
			r.add(m[1], m[2], s.offset)
		}
	}
	return r
}
