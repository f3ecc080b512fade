package serving

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// SGLang reads SGLang's bench_serving. A line is one cell, with all the
// options of the server if that was SGLang too.
var SGLang = reader.Reader{
	Name:        "SGLang bench_serving",
	Markers:     []string{"total_output_tokens_retokenized", "sharegpt_output_len"},
	KnowsObject: func(doc reader.Field) bool { return doc.Has("total_output_tokens_retokenized") },
	ReadObject: func(s *reader.Source, doc reader.Field) {
		if !doc.Has("output_throughput") {
			s.NotUnderstood(doc, "output_throughput")
			return
		}
		s.Add(sglangRecord(doc))
	},
}

func sglangRecord(doc reader.Field) reader.Record {
	test := servingTest(doc, "e2e_latency")
	test.Workload = doc.TextAt("dataset_name")
	test.ActiveRequests, test.AcceptLength = doc.Measured("concurrency"), doc.Measured("accept_length")
	test.textTokens = doc.Number("total_output_tokens_retokenized")
	test.cachedShare = doc.Number("cache_report.total_cached_tokens", "total_cached_tokens").Over(doc.Number("cache_report.total_prompt_tokens", "total_prompt_tokens"))
	test.FailedRequests = cmp.Or(run.Positive(test.readRequests(doc)), doc.Measured("failed"))

	var notes []run.Footnote
	if !doc.Has("errors") && !doc.Has("failed") {
		notes = append(notes, uncountedFailuresNote)
	}
	if test.AcceptLength.Known() {
		notes = append(notes, run.Footnote{Text: "Acceptance is the server's running average since it started, so it includes earlier tests."})
	}
	protocol := doc.TextAt("backend")
	r := run.Run{
		Label:        tagLabel(doc),
		Model:        run.Model{Served: text.Model(doc.TextAt("model_id"))},
		Tool:         run.Tool{Name: "SGLang bench_serving"},
		Method:       run.Method{Facts: reader.WithFact(nil, "Request protocol", protocol), Footnotes: test.notes(notes...)},
		Measurements: []run.Measurement{test.cell()},
	}
	setup := describeSGLang(&r, doc.At("server_info"))
	return reader.Record{Run: r, Setup: reader.SetupOf(&r, append(setup, protocol, r.Label)...), Fragment: true}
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
func tagLabel(doc reader.Field) string {
	label := tagWord.ReplaceAllStringFunc(pasted.WithoutPlaces(doc.TextAt("tag")), func(word string) string {
		m := tagWord.FindStringSubmatch(strings.ToLower(word))
		number := units.NumberIn(m[2])
		if tokens, err := units.ParseTokens(m[2]); err == nil && !number.Known() {
			number = run.Of(float64(tokens))
		}
		for key, names := range cellWords {
			if stated, _ := doc.At(key).Float(); slices.Contains(names, m[1]) && number == run.Of(stated) {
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
