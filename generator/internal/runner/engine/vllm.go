package engine

import (
	"context"
	"strconv"

	"benchsite/generator/internal/runner/chat"
)

var vllm = adapter{
	name:     VLLM,
	dialect:  chat.Dialect{Usage: true, ContinuousUsage: true, IgnoreEOS: true},
	describe: describeVLLM,
	loads:    []loadQuery{metricsLoad},
	tokenize: countAt("/tokenize"),
}

func describeVLLM(ctx context.Context, c *chat.Client, info *Info) bool {
	var answer struct{ Version string }
	versioned := c.Get(ctx, "/version", &answer) == nil && answer.Version != ""
	m := scrape(ctx, c, "/metrics")
	info.Version = answer.Version
	if engines := m.series("vllm:cache_config_info"); len(engines) > 0 {
		describeVLLMCache(engines, info)
	}
	// Other servers have a /version too, but none of them lists max_model_len.
	return versioned && info.ContextLimit > 0 || len(m.series("vllm:num_requests_running")) > 0
}

// describeVLLMCache reads the cache settings of each data-parallel engine.
func describeVLLMCache(engines []sample, info *Info) {
	label := func(s sample, name string) int {
		n, _ := strconv.Atoi(s.labels[name]) // "None" is 0.
		return n
	}
	for name, value := range engines[0].labels {
		if name != "engine" { // which comes first is chance
			info.report(name, value)
		}
	}
	info.CacheOff = engines[0].labels["enable_prefix_caching"] == "False"
	for _, engine := range engines {
		info.KVBudget += label(engine, "kv_cache_size_tokens")
	}
	if info.KVBudget > 0 {
		info.KVSource = "reported by the server"
		return
	}
	// Every series repeats the blocks of all engines. Their product means
	// nothing for a hybrid model, or when one request would not fit in it.
	tokens := label(engines[0], "num_gpu_blocks") * label(engines[0], "block_size")
	hybrid := label(engines[0], "mamba_block_size") > 0 || label(engines[0], "mamba_page_size_padded") > 0
	if !hybrid && tokens >= info.ContextLimit {
		info.KVBudget, info.KVSource, info.KVPerGPU = tokens, "blocks × block size", true
	}
}

// countAt returns a tokenizer that posts the conversation to path.
func countAt(path string) func(context.Context, *chat.Client, []chat.Message) int {
	return func(ctx context.Context, c *chat.Client, messages []chat.Message) int {
		var answer struct{ Count int }
		if c.Post(ctx, path, map[string]any{"model": c.Model, "messages": messages}, &answer) != nil {
			return 0
		}
		return answer.Count
	}
}
