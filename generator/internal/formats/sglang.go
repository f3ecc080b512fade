package formats

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"benchsite/generator/internal/formats/loosejson"
	"benchsite/generator/internal/run"
)

// sglang reads SGLang's bench_serving. A line is one cell, with all the
// options of the server if that was SGLang too.
var sglang = reader{
	name:        "SGLang bench_serving",
	markers:     []string{"total_output_tokens_retokenized", "sharegpt_output_len"},
	knowsObject: func(doc field) bool { return doc.has("total_output_tokens_retokenized") },
	readObject:  readSGLang,
}

func readSGLang(s *source, doc field) {
	test := servingTest(doc)
	test.workload = append([]string{doc.text("dataset_name")}, test.workload...)
	test.LatencyMs, test.ActiveRequests = doc.measured("median_e2e_latency_ms"), doc.measured("concurrency")
	test.AcceptLength = doc.measured("accept_length")
	failures := 0.0
	for message := range doc.get("errors").items() {
		if message.Text() != "" {
			failures++
		}
	}
	test.FailedRequests = run.Positive(failures)

	protocol := doc.text("backend")
	r := run.Run{
		Tool:         run.Tool{Name: "SGLang bench_serving"},
		Method:       run.Method{Facts: withFact(nil, "Request protocol", protocol), Footnotes: loadTestNotes},
		Measurements: []run.Measurement{test.cell()},
	}
	if !doc.has("errors") {
		r.Method.Footnotes = append(slices.Clone(loadTestNotes), run.Footnote{Text: "The file does not record whether any request failed."})
	}
	setup := describeSGLang(&r, doc.get("server_info"))
	s.add(Record{Run: r, Setup: setupOf(&r, append(setup, protocol)...), Fragment: true})
}

// describeSGLang gives a run the facts about its server, which may be split
// into prefill and decode workers. It returns all that identifies the setup.
func describeSGLang(r *run.Run, info field) (setup []string) {
	if !info.has("prefill") && !info.has("decode") {
		r.Method.KVBudget = info.count("max_total_num_tokens")
		return describeWorker(r, info, "")
	}
	for _, role := range []string{"prefill", "decode"} {
		workers := 0
		for worker := range info.get(role).items() {
			if workers++; workers == 1 {
				setup = append(setup, describeWorker(r, worker, role+".")...)
			}
		}
		r.Launch.Settings = withSetting(r.Launch.Settings, role+".workers", strconv.Itoa(workers))
	}
	return setup
}

var (
	// sglangOption is an option that bears on speed and can hold nothing private.
	sglangOption = anyOf(`(tensor|pipeline|data|expert)-parallel-size nnodes (kv-cache-)?dtype quantization context-length mem-fraction-static page-size
		max-(running-requests|total-tokens|prefill-tokens) chunked-prefill-size schedule-(policy|conservativeness) stream-interval cuda-graph-max-bs cpu-offload-gb
		((prefill|decode)-)?attention-backend sampling-backend moe-(a2a|runner)-backend speculative-(algorithm|num-steps|eagle-topk|num-draft-tokens) num-continuous-decode-steps`)
	sglangSwitch = anyOf(`(enable|disable)-[a-z0-9-]+`)
	// sglangIncidental can change when the same server is started again.
	sglangIncidental = regexp.MustCompile(`(^|-)(seed|port|host|addr|ip|url|endpoint|key|log|metrics|status|pid|time|uptime|dir|folder|throughput|usage)($|-)|^max-(total-num-tokens|req-input-len)$`)
)

func describeWorker(r *run.Run, info field, prefix string) (setup []string) {
	if !info.is(loosejson.Object) {
		return nil
	}
	r.Model = run.Model{Name: modelName(info.text("model_path")), Served: modelName(info.text("served_model_name")), Revision: info.text("revision")}
	version := info.text("version")
	if r.Engine.Version != "" && r.Engine.Version != version {
		r.Extra = withFact(r.Extra, "Prefill workers' version", r.Engine.Version)
	}
	r.Engine = run.Engine{Name: "sglang", Version: cmp.Or(version, r.Engine.Version), Quantization: info.text("quantization"), Backend: info.text("device")}
	for key, option := range info.members() {
		name, value := flagName(key), option.Text()
		if value == "" || sglangIncidental.MatchString(name) {
			continue
		}
		if setup = append(setup, prefix+name+"="+value); len(setup) > maxAxis {
			info.src.tooMany(option.offset(), "server options in one record", maxAxis)
		}
		if sglangOption.MatchString(name) || value == "true" && sglangSwitch.MatchString(name) {
			r.Launch.Settings = withSetting(r.Launch.Settings, clip(prefix+name), clip(value))
		}
	}
	r.Launch.Settings = withSetting(r.Launch.Settings, prefix+"speculative-draft-model-path", modelName(info.text("speculative_draft_model_path")))
	slices.Sort(setup)
	return setup
}
