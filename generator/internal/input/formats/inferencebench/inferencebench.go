package inferencebench

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/loosejson"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// Reader reads llm-inference-bench. Its version number does not fix
// its fields, as forks add some and owners delete others, so each is optional.
var Reader = reader.Reader{
	Name:    "llm-inference-bench",
	Markers: []string{"aggregate_tps", "concurrency_levels", "duration_per_test", "decode_mode"},
	KnowsObject: func(doc reader.Field) bool {
		return otherBenchDocument(doc) != "" || isMatrix(doc)
	},
	ReadObject: func(s *reader.Source, doc reader.Field) {
		if other := otherBenchDocument(doc); other != "" {
			s.File.Skipped = "an llm-inference-bench " + other
			return
		}
		r := newMatrix(doc).run()
		s.Add(reader.Record{Run: r, Setup: reader.SetupOf(&r, strconv.Itoa(r.Method.KVBudget))})
	},
}

func isMatrix(doc reader.Field) bool {
	if doc.Has("metadata.concurrency_levels", "metadata.context_lengths") {
		return true
	}
	results := doc.At("results")
	return results.Is(loosejson.Array) && results.First().Has("aggregate_tps", "context_tokens")
}

// otherBenchDocument names what the tool writes besides speed matrices.
func otherBenchDocument(doc reader.Field) string {
	switch mode := doc.TextAt("metadata.mode"); {
	case mode == "completion_stats":
		return "accuracy run"
	case mode == "paired_comparison":
		return "comparison of accuracy runs"
	case mode == "p2pmark_only", mode == "amd_fabric_only", mode == "p2pmark_amd_fabric_only":
		return "GPU link diagnostic"
	case mode == "scheduler":
		return "scheduler test"
	case doc.Has("tool_eval") && !isMatrix(doc):
		return "tool-calling score"
	case doc.Has("signature", "results"):
		return "checkpoint of an unfinished run"
	}
	return ""
}

// A matrix is a speed result of llm-inference-bench.
type matrix struct {
	doc, meta reader.Field
	events    []string
	// local is set when the client's machine, which the file describes, is the server's.
	local bool
	// phase is that of the cells in "results".
	phase               run.Phase
	cache               run.Cache
	maxOutput, kvBudget int
	// counted holds the ways in which the cells read so far counted tokens.
	counted map[string]bool
	// unread counts the results whose speed is under a name that the tool does not write.
	unread int
}

func newMatrix(doc reader.Field) *matrix {
	meta := doc.At("metadata")
	x := &matrix{
		doc: doc, meta: meta, events: eventsOf(doc), local: servedLocally(doc),
		phase: run.Decode, cache: run.Warm, counted: map[string]bool{},
		maxOutput: meta.Count("max_tokens"), kvBudget: meta.Count("max_total_tokens"),
	}
	if meta.TextAt("decode_mode") == "request-count" {
		x.phase = run.EndToEnd
	}
	if meta.Number("unique_context_percent").Or(0) > 0 {
		x.cache = "" // a fork that gives each request a part of its own
	}
	return x
}

func (x *matrix) run() run.Run {
	cells := x.prefillCells()
	if planned := x.meta.At("context_lengths").Len() * x.meta.At("concurrency_levels").Len(); planned < reader.MaxRunCells {
		cells = append(make([]run.Measurement, 0, len(cells)+planned), cells...) // A site keeps any room that appending leaves.
	}
	cells = x.appendCells(cells, x.doc.At("results"), x.phase)
	cells = x.appendAbsent(cells)
	cells = x.appendCells(cells, x.doc.At("burst_results"), run.EndToEnd)
	r := run.Run{
		Date:         x.meta.Date("timestamp"),
		Model:        run.Model{Served: text.Model(x.meta.TextAt("model"))},
		Hardware:     x.hardware(),
		Engine:       x.engine(),
		Tool:         run.Tool{Name: "llm-inference-bench", Version: x.meta.TextAt("version")},
		Method:       run.Method{Facts: x.facts(), Footnotes: x.footnotes(cells)},
		Warnings:     x.warnings(),
		Measurements: cells,
	}
	if x.plannedDecode() {
		r.Method.Sustained, r.Method.MaxOutput, r.Method.KVBudget = x.phase == run.Decode, x.maxOutput, x.kvBudget
	}
	return r
}

// plannedDecode is false for modes that leave the axes at their unused defaults.
func (x *matrix) plannedDecode() bool {
	return !x.meta.Flag("prefill_only") && !x.meta.Flag("mixed_only")
}

var prefillModes = map[string]string{
	"integrated_decode_scout": "Measured during decode warm-up",
	"standalone_cold":         "Measured on its own, with a cold cache",
}

func (x *matrix) facts() []run.Fact {
	var test, window, requests string
	switch {
	case !x.plannedDecode():
	case x.phase == run.EndToEnd:
		test = "Fixed number of requests"
		if n := x.meta.Count("request_count"); n > 0 {
			requests = units.Int(n)
		}
	default:
		test = "Fixed duration"
		if seconds, ok := reader.Plausible(x.meta.Number("duration_per_test")).Get(); ok {
			window = units.Short(seconds) + " s"
		}
	}
	facts := reader.WithFact(nil, "Decode test", test)
	facts = reader.WithFact(facts, "Prefill mode", prefillModes[x.meta.TextAt("prefill_mode")])
	facts = reader.WithFact(facts, "Time per measurement", window)
	facts = reader.WithFact(facts, "Requests per measurement", requests)
	if x.cache == "" {
		facts = reader.WithFact(facts, "Prompt unique to each request", units.Short(x.meta.Number("unique_context_percent").Or(0))+"%")
	}
	return reader.WithFact(facts, "Temperature", x.meta.Number("temperature").String())
}

func (x *matrix) footnotes(cells []run.Measurement) []run.Footnote {
	const warm = "TTFT is measured after the benchmark warms the server's prompt cache, so it mostly excludes prefill."
	notes := []run.Footnote{{
		Phase: run.EndToEnd,
		Text:  "A fixed number of requests is timed from first to last, start-up and tail included, so the total is not a sustained speed.",
	}}
	if x.cache == run.Warm {
		notes = append(notes, run.Footnote{Phase: run.Decode, Text: warm}, run.Footnote{Phase: run.EndToEnd, Text: warm})
	}
	if x.early() {
		notes = append(notes,
			run.Footnote{Phase: run.Prefill, Text: "This early version of the tool subtracts a baseline from TTFT before it works out the prefill speed."},
			run.Footnote{Phase: run.Decode, Text: "This early version of the tool reports the median of the server's own speed gauge, not tokens that it counted."})
	}
	if slices.ContainsFunc(cells, func(m run.Measurement) bool { return m.PowerW.Known() }) {
		notes = append(notes, run.Footnote{Text: "Power is the mean draw of all the machine's GPUs, sampled every few seconds."})
	}
	if slices.ContainsFunc(cells, func(m run.Measurement) bool { return m.PerRequestMeanTPS.Known() }) {
		notes = append(notes, run.Footnote{Phase: x.phase, Text: "The file has no median speed per request. Its mean is shown, which the tool works out as the total over the number of requests."})
	}
	return append(notes, reader.MediansNote)
}

// early reports whether the file is from before 0.4, when counting moved to the client.
func (x *matrix) early() bool {
	version := x.meta.TextAt("version")
	return strings.HasPrefix(version, "0.3.") ||
		version == "" && !x.meta.Has("decode_mode") && !x.doc.At("results").First().Has("measurement_seconds")
}

func (x *matrix) warnings() []string {
	var warnings []string
	if x.meta.Has("engine", "decode_mode") && x.meta.TextAt("engine") == "" {
		warnings = append(warnings, "The benchmark was interrupted before it finished.")
	}
	if x.mayHaveSpareGPUs() {
		warnings = append(warnings, "The server may have used only some of the "+units.Int(x.doc.Count("hardware_run_summary.gpu_count"))+" GPUs that were detected.")
	}
	if x.unread > 0 {
		warnings = append(warnings, "This page leaves out "+units.Count(x.unread, "result")+" whose fields were not understood.")
	}
	if x.counted["openai_stream_chunks_fallback"] {
		warnings = append(warnings, "The server reported no token counts, so stream chunks were counted. Speeds read low if a chunk held several tokens.")
	}
	if x.counted["prometheus_fallback"] {
		warnings = append(warnings, "Some totals come from the server's own metrics, which also count any other client's requests.")
	}
	return warnings
}

func (x *matrix) engine() run.Engine {
	engine := run.Engine{Name: x.meta.TextAt("engine")}
	if engine.Name == "openai_proxy" { // the tool's word for a server that it does not know
		return run.Engine{}
	}
	for _, event := range x.events {
		if rest, ok := strings.CutPrefix(event, "startup engine "); ok {
			if words := strings.Fields(rest); len(words) > 1 && words[1][0] >= '0' && words[1][0] <= '9' {
				engine.Name, engine.Version = cmp.Or(engine.Name, strings.ToLower(words[0])), words[1]
			}
		}
	}
	return engine
}

// eventsOf returns, without their times, the lines of the event log that name the engine or a skipped cell.
func eventsOf(doc reader.Field) []string {
	const kept = 1000 // the tool itself keeps 80
	var events []string
	for line := range doc.At("event_log").List() {
		if !pasted.ContainsAny(line.Raw(), "startup engine", "cell skipped") {
			continue
		}
		_, event, _ := strings.Cut(pasted.Clip(line.Text()), " ")
		if events = append(events, event); len(events) == kept {
			break
		}
	}
	return events
}
