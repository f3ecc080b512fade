package offline

import (
	"bytes"
	"cmp"
	"math"
	"regexp"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

const throughputTool = "vllm bench throughput"

// Throughput reads `vllm bench throughput`, which queues all its requests at
// once. Its JSON has only the speed of prompt and output together.
var Throughput = reader.Reader{
	Name:        throughputTool,
	Markers:     []string{"total_num_tokens"},
	KnowsObject: func(doc reader.Field) bool { return doc.Has("elapsed_time", "num_requests", "tokens_per_second") },
	ReadObject: func(s *reader.Source, doc reader.Field) {
		m := queuedCell(doc.Count("num_requests"), doc.Measured("total_num_tokens"))
		m.CombinedTPS, m.RequestsPerS, m.DurationS = doc.Number("tokens_per_second"), doc.Measured("requests_per_second"), doc.Measured("elapsed_time")
		if m.CombinedTPS.Or(0) == 0 {
			reader.MarkFailed(&m, reader.NoSpeed)
		}
		s.Add(record(vllmRun(throughputTool), m, queuedNote))
	},
	Cues:     []string{" requests/s, "},
	ReadText: readThroughputConsole,
}

var queuedNote = run.Footnote{Text: "All requests were queued at once inside the engine, with no server. Speeds are over the whole test, prefill included."}

// queuedCell returns a cell without lengths. The sum of its tokens keeps it from passing for a repeat of another.
func queuedCell(requests int, tokens run.Number) run.Measurement {
	m := run.Measurement{Key: run.Key{Phase: run.EndToEnd}, MeanLengths: true}
	m.Conditions.Together, m.CompletedRequests = requests, run.Positive(float64(requests))
	if n := reader.MeanLength(tokens); n > 0 {
		m.Conditions.Part = units.Count(n, "token") + " in all"
	}
	return m
}

var throughputBlock = regexp.MustCompile(`Throughput: (\S+) requests/s, (\S+) (?:total )?tokens/s(?:, (\S+) output tokens/s)?` +
	`(?:\s.*?\s*Total num prompt tokens: +(\d+)\s.*?\s*Total num output tokens: +(\d+))?`)

func readThroughputConsole(s *reader.Source) {
	r := vllmRun(throughputTool)
	eachBlock(s, throughputBlock, func(above []byte, values []run.Number) {
		command := describeVLLM(&r, above, "bench throughput", "benchmark_throughput.py")
		rate, combined, speed, prompts, outputs := values[0], values[1], values[2], values[3], values[4]
		seconds := outputs.Over(speed)
		requests := countRequests(rate, seconds, pasted.Digits(command.Value("--num-prompts")))
		m := queuedCell(requests, run.Of(prompts.Or(0)+outputs.Or(0)))
		m.TotalTPS, m.CombinedTPS, m.RequestsPerS, m.OutputTokens, m.DurationS = speed, combined, reader.NonZero(rate), outputs, seconds
		if requests > 0 {
			m.PromptTokens, m.RequestsPerS, m.Conditions.Part = prompts.Over(m.CompletedRequests), m.CompletedRequests.Over(seconds), ""
			m.Context, m.OutputLength = reader.MeanLength(m.PromptTokens), reader.MeanLength(outputs.Over(m.CompletedRequests))
		}
		if combined.Or(0) == 0 {
			reader.MarkFailed(&m, reader.NoSpeed)
		}
		s.Add(record(r, m, queuedNote))
	})
}

// countRequests returns the number of requests, which is not printed, or 0 if
// the rounded rate leaves it open.
func countRequests(rate, seconds run.Number, stated int) int {
	const rounding, mostCandidates = 0.005, 1000
	least, most := max(1, math.Ceil((rate.Or(0)-rounding)*seconds.Or(0))), math.Floor((rate.Or(0)+rounding)*seconds.Or(0))
	switch {
	case !reader.IsCount(most) || most-least > mostCandidates:
		return 0
	case least == most:
		return int(most)
	case least <= float64(stated) && float64(stated) <= most:
		return stated
	}
	return 0
}

// eachBlock calls read for each match, with the text since the last one and the numbers that the pattern captured.
func eachBlock(s *reader.Source, block *regexp.Regexp, read func(above []byte, values []run.Number)) {
	end := 0
	for _, at := range block.FindAllSubmatchIndex(s.Text, reader.MaxRows+1) {
		var values []run.Number
		for i := 2; i < len(at); i += 2 {
			values = append(values, numberAt(s, at[i], at[i+1]))
		}
		s.EnterBlock(at[0], at[1])
		if read(s.Text[max(end, at[0]-reader.MaxSurroundings):at[0]], values); s.Fault != nil {
			return
		}
		end = at[1]
	}
}

// numberAt reads the number between two offsets, which are negative if there is none.
func numberAt(s *reader.Source, start, end int) run.Number {
	if start < 0 {
		return run.Number{}
	}
	n, err := reader.ParseNumber(string(s.Text[start:end]), 0)
	if err != nil {
		s.Fail(start, "this figure "+err.Error(), "correct the value, or "+reader.CureRestore)
	}
	return n
}

func vllmRun(tool string) run.Run {
	return run.Run{Tool: run.Tool{Name: tool}, Engine: run.Engine{Name: "vLLM"}}
}

var (
	loggedModel   = regexp.MustCompile(`[( {]'?model(?:=|': )'([^']+)'`)
	loggedVersion = regexp.MustCompile(`LLM engine \(v(\d[\w.+-]*)\)`)
	loggedTP      = regexp.MustCompile(`tensor_parallel_size(?:=|': )(\d+)`)
)

// describeVLLM updates a run from the text above a block, and returns the command in it.
func describeVLLM(r *run.Run, above []byte, programs ...string) pasted.Command {
	command := pasted.LastCommand(above, programs...)
	r.Model.Served = cmp.Or(text.Model(pasted.FirstMatch(loggedModel, above)), command.Model(), r.Model.Served)
	r.Engine.Version = cmp.Or(pasted.FirstMatch(loggedVersion, above), r.Engine.Version)
	if bytes.Contains(above, []byte("tensor_parallel_size")) {
		r.Settings = reader.WithSetting(nil, "tensor-parallel-size", pasted.FirstMatch(loggedTP, above))
	}
	return command
}

// record makes a record of one cell.
func record(r run.Run, m run.Measurement, notes ...run.Footnote) reader.Record {
	m.Conditions.UnknownPrompt = m.Context == 0
	r.Measurements, r.Method.Footnotes = []run.Measurement{m}, notes
	return reader.Record{Run: r, Setup: reader.SetupOf(&r), Fragment: true, Timer: reader.Engine, SpeedOptional: true}
}
