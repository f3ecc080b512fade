package serving

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/formats/loosejson"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

const (
	// ServingBanner heads the block that vLLM and SGLang print.
	ServingBanner = "Serving Benchmark Result"
	// sideBySideWidth is how far apart two banners on one line may be.
	sideBySideWidth = 120
)

// A servingBlock is the summary that vLLM's and SGLang's benchmarks print, under
// the names of their JSON files, so that one reader serves both forms.
type servingBlock map[string]string

// readServingConsole reads each block with the arguments printed above it.
func readServingConsole(s *reader.Source) {
	saved := map[string]bool{} // results that the file also holds as JSON
	for i := range s.File.Records {
		saved[PrintedForm(&s.File.Records[i].Run)] = true
	}
	delete(saved, "")
	parts := bytes.SplitN(s.Text, []byte(ServingBanner), reader.MaxRows+2)
	if len(parts) > reader.MaxRows+1 {
		s.TooMany(0, "records in one file", reader.MaxRows)
	}
	above, start, model := parts[0], len(parts[0]), ""
	for _, part := range parts[1:] {
		if s.Fault != nil {
			return
		}
		block, length, closed := scanServingBlock(part)
		end := start + len(ServingBanner) + length
		switch {
		case sideBySide.Match(s.Text[max(0, start-sideBySideWidth):min(len(s.Text), start+sideBySideWidth)]):
			s.LoseDamaged(start, "blocks of results side by side", reader.CureBlock)
		case block["output_throughput"] != "":
			block.addArguments(above[max(0, len(above)-reader.MaxSurroundings):])
			model = cmp.Or(block["model_id"], model) // A loop of tests shows its command once.
			block["model_id"] = model
			if record, ok := block.record(s, start); ok && !saved[PrintedForm(&record.Run)] {
				s.Format = reader.Printed.Of(record.Run.Tool.Name)
				from := max(0, start-pasted.MaxLine)
				s.EnterBlock(from+bytes.LastIndexByte(s.Text[from:start], '\n')+1, end)
				s.Add(record)
			}
			if !closed && block["median_ttft_ms"] == "" {
				s.Interrupted(end, "this block of results ends before it is complete")
			}
		case closed && pasted.ContainsAny(part[:length], "Output token throughput"):
			s.LoseDamaged(start, "a block of results whose speed cannot be read", reader.CureBlock)
		case closed && block["completed"] != "":
			s.Skip("the console output of a benchmark without output tokens, as for embeddings")
		case block["completed"] != "":
			s.Interrupted(end, "this block of results ends before it is complete")
		}
		above, start = part[length:], start+len(ServingBanner)+len(part)
	}
}

// PrintedForm is equal for a result of one cell and its console block, which is
// rounded and may lack the load. It is "" for a run that could have no such block.
func PrintedForm(r *run.Run) string {
	if len(r.Measurements) != 1 {
		return ""
	}
	m := &r.Measurements[0]
	if !m.CompletedRequests.Known() || !m.OutputTokens.Known() || !m.DurationS.Known() {
		return ""
	}
	return fmt.Sprintf("%s %v %v %.2f", r.Tool.Name, m.CompletedRequests, m.OutputTokens, m.DurationS.Or(0))
}

var (
	// Any prefix that a log has given the line comes before the label, and a person's remark after the value.
	servingLine = regexp.MustCompile(`(` + strings.Join(lists.Mapped(slices.Sorted(maps.Keys(servingLabels)), regexp.QuoteMeta), "|") + `|(Mean|Median|P\d\d) (TTFT|TPOT|ITL|E2EL|E2E Latency) \(ms\))` +
		`:[ \t*]+(not set|[\w.+-]+)[\s*\x60|]*(?:\s(?:[(<#←]|\p{So}).*)?$`)
	sideBySide    = regexp.MustCompile(ServingBanner + `[= \t|]+` + ServingBanner)
	servingLabels = map[string]string{
		"Backend":                              "backend",
		"Traffic request rate":                 "request_rate",
		"Request rate configured (RPS)":        "request_rate",
		"Burstiness factor":                    "burstiness",
		"Maximum request concurrency":          "max_concurrency",
		"Max request concurrency":              "max_concurrency",
		"Max reqeuest concurrency":             "max_concurrency", // as SGLang long printed it
		"Successful requests":                  "completed",
		"Failed requests":                      "failed",
		"Benchmark duration (s)":               "duration",
		"Total input tokens":                   "total_input_tokens",
		"Total generated tokens":               "total_output_tokens",
		"Total generated tokens (retokenized)": "total_output_tokens_retokenized",
		"Total prompt tokens":                  "total_prompt_tokens",
		"Total cached tokens":                  "total_cached_tokens",
		"Output token throughput (tok/s)":      "output_throughput",
		"Peak concurrent requests":             "max_concurrent_requests",
		"Concurrency":                          "concurrency",
		"Accept length":                        "accept_length",
		"Acceptance length":                    "spec_decode_acceptance_length",
		"Draft tokens":                         "spec_decode_draft_tokens",
		"Accepted tokens":                      "spec_decode_accepted_tokens",
	}
)

// labelled returns the JSON name and the value on a line, or "".
func labelled(line []byte) (key, value string) {
	const longest = 200
	if bytes.IndexByte(line, ':') < 0 {
		return "", ""
	}
	m := servingLine.FindSubmatch(line[max(0, len(line)-longest):])
	if m == nil {
		return "", ""
	}
	statistic := strings.ToLower(strings.ReplaceAll(fmt.Sprintf("%s %s ms", m[2], m[3]), " ", "_"))
	return cmp.Or(servingLabels[string(m[1])], statistic), strings.Replace(string(m[4]), "not set", "None", 1)
}

// scanServingBlock reads the text after a banner, up to the row of "=" that closes it.
func scanServingBlock(after []byte) (block servingBlock, length int, closed bool) {
	after, block = after[:min(len(after), pasted.MaxLine)], servingBlock{}
	lineEnd := []byte("\n")
	if first, _, _ := bytes.Cut(after, lineEnd); bytes.Contains(first, []byte(`=\n`)) {
		lineEnd = []byte(`\n`) // The block is inside a JSON string.
	}
	offset := 0
	for line := range bytes.SplitAfterSeq(after, lineEnd) {
		isBanner := offset == 0
		offset += len(line)
		line, ended := bytes.CutSuffix(line, lineEnd)
		if !isBanner && bytes.Contains(line, []byte("==========")) {
			return block, offset, true
		}
		key, value := labelled(pasted.PlainSpaces(line))
		switch _, decimals, _ := strings.Cut(value, "."); {
		case key == "" || !ended && len(decimals) < 2: // cut short, for all that we know
		case block[key] != "" || block["duration"] != "" && isLoad(key):
			return block, length, false // the start of the next test
		default:
			block[key], length = value, offset
		}
	}
	return block, length, false
}

func isLoad(key string) bool {
	return key == "request_rate" || key == "max_concurrency" || key == "burstiness"
}

// record reads the block as its tool's JSON, and reports a fault at offset.
func (b servingBlock) record(s *reader.Source, offset int) (reader.Record, bool) {
	number := func(key string) run.Number { return units.NumberIn(b[key]) }
	b["request_throughput"] = number("completed").Over(number("duration")).String() // The printed one may have a single digit.
	if b["num_prompts"] == "" && b["failed"] != "" {
		b["num_prompts"] = run.Of(number("completed").Or(0) + number("failed").Or(0)).String()
	}
	// Since vLLM has printed peaks and failures, it has printed any limit too.
	loadKnown := cmp.Or(b["max_concurrency"], b["request_rate"], b["failed"], b["max_concurrent_requests"]) != ""
	read := sglangRecord
	if b["total_output_tokens_retokenized"] == "" {
		read = vllmRecord
		delete(b, "dataset_name") // vLLM's JSON has none, and the two must give one cell.
		delete(b, "tag")
	} else if strings.HasPrefix(b["dataset_name"], "random") && number("num_prompts").Known() {
		b["failed"] = run.Of(max(0, number("num_prompts").Or(0)-number("completed").Or(0))).String()
	}
	maps.DeleteFunc(b, func(_, value string) bool { return value == "" })

	asJSON, _ := json.Marshal(b)
	value, _ := loosejson.Parse(asJSON, 0)
	scratch := &reader.Source{Text: asJSON}
	record := read(reader.Field{Value: value, Src: scratch})
	if scratch.Fault != nil {
		s.Fail(offset, "in this block, "+scratch.Fault.What, scratch.Fault.Cure)
		return record, false
	}
	if m := &record.Run.Measurements[0]; !loadKnown {
		// Without this, tests at different loads would pass for repeats.
		m.Conditions.UnknownLoad = true
		if active, ok := m.ActiveRequests.Get(); ok {
			m.Conditions.About = int(math.RoundToEven(max(1, active)))
		}
	}
	return record, true
}
