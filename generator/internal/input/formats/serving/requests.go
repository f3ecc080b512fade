package serving

import (
	"strings"

	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
)

// A listedRequest is one place in the lists that vLLM and SGLang save on demand.
type listedRequest struct {
	failed, noText bool
	tokens         run.Number
	// ttft is in milliseconds, as is streaming, the time from the first chunk to the last.
	ttft, streaming run.Number
}

func requestsOf(doc reader.Field) []listedRequest {
	var requests []listedRequest
	each := func(list string, set func(*listedRequest, reader.Field)) {
		i := 0
		for item := range doc.At(list).List() {
			if i == reader.MaxSamples {
				doc.Src.TooMany(item.Offset(), "requests in one test", reader.MaxSamples)
			}
			if i == len(requests) {
				requests = append(requests, listedRequest{})
			}
			set(&requests[i], item)
			i++
		}
	}
	each("errors", func(r *listedRequest, f reader.Field) { r.failed = f.Text() != "" })
	each("generated_texts", func(r *listedRequest, f reader.Field) { r.noText = string(f.Raw()) == `""` })
	each("output_lens", func(r *listedRequest, f reader.Field) { r.tokens = f.AsNumber() })
	each("ttfts", func(r *listedRequest, f reader.Field) { r.ttft = f.AsNumber().Times(1000) })
	each("itls", func(r *listedRequest, f reader.Field) { r.streaming = run.Of(f.Sum() * 1000) })
	return requests
}

// readRequests adds what only the lists show: percentiles that the tool was not
// asked for, and replies that were empty. It returns how many requests failed.
func (t *loadTest) readRequests(doc reader.Field) (failures float64) {
	// A model that reasons streams many chunks to a chat client, and perhaps no text.
	chat := strings.Contains(doc.TextAt("backend", "endpoint_type"), "chat")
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
		reader.TTFT.Complete(&t.Figures, ttfts)
		if reader.ITL.Complete(&t.Figures, perToken) || len(perToken) == 0 {
			reader.Latency.Complete(&t.Figures, latencies)
		}
	}
	return failures
}
