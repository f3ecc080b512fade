package formats

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// sglang reads SGLang's bench_serving. A line is one cell, with all the
// options of the server if that was SGLang too.
var sglang = reader{
	name:        "SGLang bench_serving",
	markers:     []string{"total_output_tokens_retokenized", "sharegpt_output_len"},
	knowsObject: func(doc field) bool { return doc.has("total_output_tokens_retokenized") },
	readObject: func(s *source, doc field) {
		if !doc.has("output_throughput") {
			s.notUnderstood(doc, "output_throughput")
			return
		}
		s.add(sglangRecord(doc))
	},
}

func sglangRecord(doc field) Record {
	test := servingTest(doc, "e2e_latency")
	test.workload = append([]string{doc.text("dataset_name")}, test.workload...)
	test.ActiveRequests, test.AcceptLength = doc.measured("concurrency"), doc.measured("accept_length")
	test.textTokens = doc.number("total_output_tokens_retokenized")
	test.cachedShare = doc.number("cache_report.total_cached_tokens").Over(doc.number("cache_report.total_prompt_tokens"))
	test.FailedRequests = cmp.Or(run.Positive(test.readRequests(doc)), doc.measured("failed"))

	var notes []run.Footnote
	if !doc.has("errors") && !doc.has("failed") {
		notes = append(notes, uncountedFailuresNote)
	}
	if test.AcceptLength.Known() {
		notes = append(notes, run.Footnote{Text: "Acceptance is the server's running average since it started, so it includes earlier tests."})
	}
	protocol := doc.text("backend")
	r := run.Run{
		Label:        tagLabel(doc),
		Model:        run.Model{Served: text.Model(doc.text("model_id"))},
		Tool:         run.Tool{Name: "SGLang bench_serving"},
		Method:       run.Method{Facts: withFact(nil, "Request protocol", protocol), Footnotes: test.notes(notes...)},
		Measurements: []run.Measurement{test.cell()},
	}
	setup := describeSGLang(&r, doc.get("server_info"))
	return Record{Run: r, Setup: setupOf(&r, append(setup, protocol, r.Label)...), Fragment: true}
}

// tagWord matches a name and a number in a tag, such as "c8", "isl_1024" or "run2".
var tagWord = regexp.MustCompile(`(?i)(?:^|[-_ ,])([a-z]+)[-_=]?(\d+(?:\.\d+)?k?)`)

// cellWords are the names that people give, in a tag, to the fields that say which cell a record is.
var cellWords = map[string][]string{
	"max_concurrency":   {"c", "cc", "conc", "concurrency", "bs", "batch", "users"},
	"request_rate":      {"r", "rate", "qps", "rps"},
	"completed":         {"n", "np", "prompts", "requests"},
	"random_input_len":  {"i", "in", "input", "isl", "ctx"},
	"random_output_len": {"o", "out", "output", "osl"},
}

// tagLabel returns a record's tag without the words that only repeat its cell or
// number a repeat, so that "pd_in512_c8" and "pd_in512_c32" are one run, "pd".
func tagLabel(doc field) string {
	label := tagWord.ReplaceAllStringFunc(withoutPlaces(doc.text("tag")), func(word string) string {
		m := tagWord.FindStringSubmatch(strings.ToLower(word))
		number := text.NumberIn(m[2])
		if tokens, err := units.ParseTokens(m[2]); err == nil && !number.Known() {
			number = run.Of(float64(tokens))
		}
		for key, names := range cellWords {
			if stated, _ := doc.get(key).Float(); slices.Contains(names, m[1]) && number == run.Of(stated) {
				return ""
			}
		}
		if runNumberKey.MatchString(m[1]) {
			return ""
		}
		return word
	})
	return strings.Trim(label, "-_ ,")
}
