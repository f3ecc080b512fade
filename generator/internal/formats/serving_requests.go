package formats

import (
	"bytes"
	"strconv"
	"strings"

	"benchsite/generator/internal/run"
)

// maxSamples bounds the memory for the per-request lists of one test.
const maxSamples = 1_000_000

// A listedRequest is one place in the lists that vLLM and SGLang save on demand.
type listedRequest struct {
	failed, noText bool
	tokens         run.Number
	// ttft is in milliseconds, as is streaming, the time from the first chunk to the last.
	ttft, streaming run.Number
}

func requestsOf(doc field) []listedRequest {
	var requests []listedRequest
	each := func(list string, set func(*listedRequest, field)) {
		i := 0
		for item := range doc.get(list).items() {
			if i == maxSamples {
				doc.src.tooMany(item.offset(), "requests in one test", maxSamples)
			}
			if i == len(requests) {
				requests = append(requests, listedRequest{})
			}
			set(&requests[i], item)
			i++
		}
	}
	each("errors", func(r *listedRequest, f field) { r.failed = f.Text() != "" })
	each("generated_texts", func(r *listedRequest, f field) { r.noText = string(f.Raw()) == `""` })
	each("output_lens", func(r *listedRequest, f field) { r.tokens = f.asNumber() })
	each("ttfts", func(r *listedRequest, f field) { r.ttft = f.asNumber().Times(1000) })
	each("itls", func(r *listedRequest, f field) { r.streaming = sumOf(f.Raw()).Times(1000) })
	return requests
}

// sumOf adds up a JSON list of numbers. These lists are nearly all of a large
// file, so it reads no more digits of each than a time needs.
func sumOf(list []byte) run.Number {
	const enough = 12
	sum := 0.0
	for item := range bytes.SplitSeq(bytes.Trim(list, "[]"+blanks), []byte(",")) {
		if item = bytes.TrimSpace(item); len(item) > enough && item[1] == '.' && bytes.IndexByte(item, 'e') < 0 && bytes.IndexByte(item, 'E') < 0 {
			item = item[:enough]
		}
		v, err := strconv.ParseFloat(string(item), 64)
		if err != nil && len(item) > 0 {
			return run.Number{}
		}
		sum += v
	}
	return run.Of(sum)
}

// readRequests adds what only the lists show: percentiles that the tool was not
// asked for, and replies that were empty. It returns how many requests failed.
func (t *loadTest) readRequests(doc field) (failures float64) {
	// A model that reasons streams many chunks to a chat client, and perhaps no text.
	chat := strings.Contains(doc.text("backend", "endpoint_type"), "chat")
	var ttfts, perToken, latencies []float64
	empty, replies := 0, 0
	for _, r := range requestsOf(doc) {
		if r.failed {
			failures++
			continue
		}
		if replies++; r.tokens.Or(1) == 0 || r.noText && t.output.Or(0) >= 2 && (!chat || r.streaming.Or(1) == 0) {
			empty++
		}
		ttft := r.ttft.Or(0)
		if ttft <= 0 {
			continue
		}
		ttfts = append(ttfts, ttft)
		if streaming, ok := r.streaming.Get(); ok {
			latencies = append(latencies, ttft+streaming)
			if tokens := r.tokens.Or(0); tokens > 1 {
				perToken = append(perToken, streaming/(tokens-1))
			}
		}
	}
	if float64(replies) >= t.CompletedRequests.Or(0) { // Else the lists were cut down, and are no sample.
		t.mostlyEmpty = t.mostlyEmpty || 2*empty > replies
		ttftTiming.complete(&t.Figures, ttfts)
		if itlTiming.complete(&t.Figures, perToken) || len(perToken) == 0 {
			latencyTiming.complete(&t.Figures, latencies)
		}
	}
	return failures
}
