package scan

import (
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
)

// noteForeignObject says what an object is that no reader knows.
func noteForeignObject(s *reader.Source, doc reader.Field) {
	switch {
	case isEmbeddingTest(doc):
		s.Skip("vllm bench serve output without output tokens, as for embeddings")
	case doc.Has("run_name", "batch_size", "overall_throughput"):
		s.SkipResult("a result of SGLang's bench_one_batch", "measure with sglang.bench_serving, or "+reader.CureRule)
	case doc.Has("experiments", "service_kind"):
		s.SkipResult("GenAI-Perf's raw requests", "keep the *_genai_perf.json that was written beside it")
	case hasSpeed(doc, 3):
		s.SkipResult("JSON with speeds in no known format", reader.CureFields)
	default:
		s.Skip("JSON that is not a benchmark result")
	}
}

// hasSpeed reports whether a value has, within some levels, a field that is named like a speed.
func hasSpeed(value reader.Field, depth int) bool {
	seen := 0
	for name, member := range value.First().Fields() {
		if _, isNumber := member.Float(); isNumber && pasted.SpeedName.MatchString(name) || depth > 1 && hasSpeed(member, depth-1) {
			return true
		}
		if seen++; seen == reader.MaxColumns {
			break
		}
	}
	return false
}

// isEmbeddingTest reports whether an object is a result of vllm bench serve that made no tokens.
func isEmbeddingTest(doc reader.Field) bool {
	return doc.Has("model_id", "completed", "request_throughput") && !doc.Has("total_output_tokens")
}
