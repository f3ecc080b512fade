package llamacpp

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"

	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
)

// BatchedBench reads llama.cpp's llama-batched-bench. A row is a batch of
// sequences, with its prefill and its decode timed apart.
var BatchedBench = reader.Reader{
	Name:        "llama-batched-bench",
	Markers:     []string{"speed_tg", "is_pp_shared"},
	KnowsObject: func(doc reader.Field) bool { return doc.Has("pp", "tg", "pl", "speed_tg") },
	Headers:     []reader.Header{{"s_tg t/s", "n_kv", "pp", "tg", "b"}},
	ReadTable:   readBatchedBench,
}

var batchedBenchNotes = []run.Footnote{
	{Phase: run.Prefill, Text: "The speed is that of the whole batch; a shared prompt counts once."},
	{Phase: run.Decode, Text: "Sequences generate in step with each other. TTFT is the time until the whole batch is prefilled."},
	{Text: "Each cell is measured once, inside the engine with no server or network. Total tok/s is across the whole batch."},
}

// batchColumns say which cell a row is, or are figures whose names do not show it.
var batchColumns = []string{"pp", "tg", "pl", "b", "n_kv", "t", "t_pp", "t_tg"}

func readBatchedBench(s *reader.Source, t *reader.Table) {
	logged := loggedRun(t.Before)
	logged.Tool.Name, logged.Model.Name = "llama-batched-bench", cmp.Or(logged.Model.Name, s.Section.HeadingModel())
	quantization := cmp.Or(logged.Engine.Quantization, QuantizationOf(logged.Model.Name, ""))
	logged.Engine = loggedEngine(t.Before[max(0, bytes.LastIndex(t.Before, []byte("\n#"))):])
	logged.Engine.Quantization = quantization
	options, first := batchedHeader(s, t.Before), len(s.File.Records)
	measured := map[string][]reader.Batch{} // by setup
	for _, row := range t.Rows {
		if row.Has("n_kv_max") {
			options = row
		}
		b := reader.Batch{Prompt: row.Count("pp"), Output: row.Count("tg"), Sequences: row.Count("pl", "b")}
		if b.Sequences == 0 {
			row.Wrong("is not 1 or more", "pl", "b")
		}
		if s.Fault != nil {
			return
		}
		record := batchedRecord(logged, options)
		record.Run.Measurements = batchCells(b, row)
		record.Recorded = row.Recorded(batchColumns...)
		s.Extend(record)
		measured[record.Setup] = append(measured[record.Setup], b)
	}
	for i := first; i < len(s.File.Records); i++ {
		if record := &s.File.Records[i]; measured[record.Setup] != nil {
			addDroppedBatches(s, &record.Run, measured[record.Setup])
		}
	}
	if f := s.TableFailure(t); f.Reason != "" {
		s.AddFailure(batchedRecord(logged, options), f, nil)
	}
}

var sharedPrompt = run.Fact{Name: "Prompt", Value: "Shared by all sequences"}

func batchedRecord(r run.Run, options reader.Row) reader.Record {
	r.Launch.Settings, _ = llamaSettings(options, nil)
	if options.Has("n_kv_max") {
		r.Method.KVBudget = options.Count("n_kv_max")
	}
	if options.Text("is_pp_shared") == "1" {
		r.Method.Facts = append(r.Method.Facts, sharedPrompt)
	}
	if options.Text("is_tg_separate") == "1" {
		r.Method.Facts = reader.WithFact(r.Method.Facts, "Decode test", "One sequence at a time")
		r.Warnings = []string{"Sequences were decoded one at a time, so the totals show no gain from batching."}
	}
	r.Method.Footnotes = batchedBenchNotes
	return reader.Record{Run: r, Timer: reader.Engine, Setup: reader.SetupOf(&r, options.Text("is_pp_shared"), reader.Unless("0")(options.Text("is_tg_separate")))}
}

// batchCells returns a batch's prefill and decode, without figures if the row is empty.
func batchCells(b reader.Batch, r reader.Row) []run.Measurement {
	cell := b.Cell()
	cell.TTFTMs = reader.NonZero(r.Number("t_pp", "t_pp s")).Times(1000)
	var cells []run.Measurement
	if b.Prompt > 0 {
		m := cell
		m.Phase, m.TotalTPS = run.Prefill, r.Number("speed_pp", "s_pp t/s")
		cells = append(cells, m)
	}
	if b.Output > 0 {
		m := cell
		reader.SetDecode(&m, r.Number("speed_tg", "s_tg t/s"))
		m.OutputTokens, m.DurationS = run.Of(float64(b.Sequences)*float64(b.Output)), reader.NonZero(r.Number("t_tg", "t_tg s"))
		cells = append(cells, m)
	}
	return cells
}

// addDroppedBatches fills the holes that the tool leaves, without a word,
// where a batch needs more of the KV cache than there is.
func addDroppedBatches(s *reader.Source, r *run.Run, measured []reader.Batch) {
	present, rows, levels := map[reader.Batch]bool{}, map[reader.Batch]bool{}, map[int]bool{}
	for _, b := range measured {
		present[b], rows[reader.Batch{Prompt: b.Prompt, Output: b.Output}], levels[b.Sequences] = true, true, true
	}
	if r.Method.KVBudget == 0 || !s.HasRoomFor(2*max(0, len(rows)*len(levels)-len(present))) {
		return
	}
	for b := range rows { // vetting sorts the cells
		for b.Sequences = range levels {
			prompts := b.Sequences
			if slices.Contains(r.Method.Facts, sharedPrompt) {
				prompts = 1
			}
			if present[b] || float64(prompts)*float64(b.Prompt)+float64(b.Sequences)*float64(b.Output) <= float64(r.Method.KVBudget) {
				continue
			}
			for _, m := range batchCells(b, reader.Row{}) {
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
func batchedHeader(s *reader.Source, before []byte) reader.Row {
	r := reader.Row{Src: s}
	if lines := optionsLine.FindAll(before, -1); lines != nil {
		for _, m := range option.FindAllStringSubmatch(string(lines[len(lines)-1]), reader.MaxColumns) {
			r.Add(m[1], m[2], s.Offset)
		}
	}
	return r
}
