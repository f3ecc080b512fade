package formats

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/loosejson"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// inferenceBench reads llm-inference-bench. Its version number does not fix
// its fields, as forks add some and owners delete others, so each is optional.
var inferenceBench = reader{
	name:    "llm-inference-bench",
	markers: []string{"aggregate_tps", "concurrency_levels", "duration_per_test", "decode_mode"},
	knowsObject: func(doc field) bool {
		return otherBenchDocument(doc) != "" || isMatrix(doc)
	},
	readObject: func(s *source, doc field) {
		if other := otherBenchDocument(doc); other != "" {
			s.file.Skipped = "an llm-inference-bench " + other
			return
		}
		r := newMatrix(doc).run()
		s.add(Record{Run: r, Setup: setupOf(&r, strconv.Itoa(r.Method.KVBudget))})
	},
}

func isMatrix(doc field) bool {
	if doc.has("metadata.concurrency_levels", "metadata.context_lengths") {
		return true
	}
	results := doc.get("results")
	return results.is(loosejson.Array) && results.first().has("aggregate_tps", "context_tokens")
}

// otherBenchDocument names what the tool writes besides speed matrices.
func otherBenchDocument(doc field) string {
	switch mode := doc.text("metadata.mode"); {
	case mode == "completion_stats":
		return "accuracy run"
	case mode == "paired_comparison":
		return "comparison of accuracy runs"
	case mode == "p2pmark_only", mode == "amd_fabric_only", mode == "p2pmark_amd_fabric_only":
		return "GPU link diagnostic"
	case mode == "scheduler":
		return "scheduler test"
	case doc.has("tool_eval") && !isMatrix(doc):
		return "tool-calling score"
	case doc.has("signature", "results"):
		return "checkpoint of an unfinished run"
	}
	return ""
}

// A matrix is a speed result of llm-inference-bench.
type matrix struct {
	doc, meta field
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

func newMatrix(doc field) *matrix {
	meta := doc.get("metadata")
	x := &matrix{
		doc: doc, meta: meta, events: eventsOf(doc), local: servedLocally(doc),
		phase: run.Decode, cache: run.Warm, counted: map[string]bool{},
		maxOutput: meta.count("max_tokens"), kvBudget: meta.count("max_total_tokens"),
	}
	if meta.text("decode_mode") == "request-count" {
		x.phase = run.EndToEnd
	}
	if meta.number("unique_context_percent").Or(0) > 0 {
		x.cache = "" // a fork that gives each request a part of its own
	}
	return x
}

func (x *matrix) run() run.Run {
	cells := x.prefillCells()
	if planned := x.meta.get("context_lengths").Len() * x.meta.get("concurrency_levels").Len(); planned < maxRunCells {
		cells = append(make([]run.Measurement, 0, len(cells)+planned), cells...) // A site keeps any room that appending leaves.
	}
	cells = x.appendCells(cells, x.doc.get("results"), x.phase)
	cells = x.appendAbsent(cells)
	cells = x.appendCells(cells, x.doc.get("burst_results"), run.EndToEnd)
	r := run.Run{
		Date:         x.meta.date("timestamp"),
		Model:        run.Model{Served: text.Model(x.meta.text("model"))},
		Hardware:     x.hardware(),
		Engine:       x.engine(),
		Tool:         run.Tool{Name: "llm-inference-bench", Version: x.meta.text("version")},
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
	return !x.meta.flag("prefill_only") && !x.meta.flag("mixed_only")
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
		if n := x.meta.count("request_count"); n > 0 {
			requests = units.Int(n)
		}
	default:
		test = "Fixed duration"
		if seconds, ok := plausible(x.meta.number("duration_per_test")).Get(); ok {
			window = units.Short(seconds) + " s"
		}
	}
	facts := withFact(nil, "Decode test", test)
	facts = withFact(facts, "Prefill mode", prefillModes[x.meta.text("prefill_mode")])
	facts = withFact(facts, "Time per measurement", window)
	facts = withFact(facts, "Requests per measurement", requests)
	if x.cache == "" {
		facts = withFact(facts, "Prompt unique to each request", units.Short(x.meta.number("unique_context_percent").Or(0))+"%")
	}
	return withFact(facts, "Temperature", x.meta.number("temperature").String())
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
	return append(notes, mediansNote)
}

// early reports whether the file is from before 0.4, when counting moved to the client.
func (x *matrix) early() bool {
	version := x.meta.text("version")
	return strings.HasPrefix(version, "0.3.") ||
		version == "" && !x.meta.has("decode_mode") && !x.doc.get("results").first().has("measurement_seconds")
}

func (x *matrix) warnings() []string {
	var warnings []string
	if x.meta.has("engine", "decode_mode") && x.meta.text("engine") == "" {
		warnings = append(warnings, "The benchmark was interrupted before it finished.")
	}
	if x.mayHaveSpareGPUs() {
		warnings = append(warnings, "The server may have used only some of the "+units.Int(x.doc.count("hardware_run_summary.gpu_count"))+" GPUs that were detected.")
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
	engine := run.Engine{Name: x.meta.text("engine")}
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
func eventsOf(doc field) []string {
	const kept = 1000 // the tool itself keeps 80
	var events []string
	for line := range doc.get("event_log").items() {
		if !containsAny(line.Raw(), "startup engine", "cell skipped") {
			continue
		}
		_, event, _ := strings.Cut(clip(line.Text()), " ")
		if events = append(events, event); len(events) == kept {
			break
		}
	}
	return events
}
