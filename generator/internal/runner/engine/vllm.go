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
	loads:    []func(context.Context, *chat.Client) (Load, bool){metricsLoad},
	tokenize: countAt("/tokenize"),
}

func describeVLLM(ctx context.Context, c *chat.Client, info *Info) bool {
	var answer struct{ Version string }
	versioned := c.Get(ctx, "/version", &answer) == nil && answer.Version != ""
	m := scrape(ctx, c)
	info.Version = answer.Version
	info.KVBudget, info.KVSource = vllmBudget(m.series("vllm:cache_config_info"), info.ContextLimit)
	// Other servers have a /version too, but none of them lists max_model_len.
	return versioned && info.ContextLimit > 0 || len(m.series("vllm:num_requests_running")) > 0
}

// vllmBudget reads the KV budget from the cache settings of each engine.
func vllmBudget(engines []sample, contextLimit int) (tokens int, source string) {
	label := func(s sample, name string) int {
		n, _ := strconv.Atoi(s.labels[name]) // "None" is 0.
		return n
	}
	for _, engine := range engines {
		tokens += label(engine, "kv_cache_size_tokens")
	}
	if tokens > 0 || len(engines) == 0 {
		return tokens, "reported by the server"
	}
	// Every series repeats the blocks of all engines. Their product means
	// nothing for a hybrid model, or when one request would not fit in it.
	tokens = label(engines[0], "num_gpu_blocks") * label(engines[0], "block_size")
	hybrid := label(engines[0], "mamba_block_size") > 0 || label(engines[0], "mamba_page_size_padded") > 0
	if hybrid || tokens < contextLimit {
		return 0, ""
	}
	return tokens, "blocks × block size"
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
