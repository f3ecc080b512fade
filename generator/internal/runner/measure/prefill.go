package measure

import (
	"context"
	"time"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/runner/chat"
	"benchsite/generator/internal/runner/prompt"
)

const maxPrefillSamples = 9

// prefill times the first token of prompts that no cache has seen, beyond the cell's depth.
func (b *Bench) prefill(ctx context.Context, p prompt.Prompt, result *Result) error {
	body := func(int) chat.Body { return b.encode(p.Fresh(), 1, true) }
	if result.CachedTokens > 0 {
		b.report("caching the depth")
		var err error
		if body, err = b.cacheDepth(ctx, p, result.Key); err != nil {
			return err
		}
	}
	b.report("reading cold prompts")
	start := time.Now()
	gpus := poll(ctx, b.pollInterval(), b.GPUs)
	var replies []chat.Reply
	for len(replies) == 0 || len(replies) < maxPrefillSamples && time.Since(start) < b.prefillTime() {
		reply, err := b.ask(ctx, body(len(replies)))
		if err != nil {
			gpus()
			return err
		}
		if reply.Pieces == 0 {
			reply.First = reply.Finished // A reasoning parser can swallow the only token.
		}
		replies = append(replies, reply)
	}
	recordGPUs(&result.Figures, gpus())
	result.Cache = run.Cold
	result.CompletedRequests = run.Of(float64(len(replies)))
	result.TTFTMs = median(replies, ttftMs)
	result.checkPrompt(median(replies, promptTokens))
	tokens := result.PromptTokens.Or(float64(result.Context))
	cached := median(replies, cachedTokens).Or(0)
	if result.CachedTokens > 0 {
		result.Cache, result.TotalTPS = run.Warm, run.Of((tokens-cached)*1000).Over(result.TTFTMs)
		return result.checkDepth(int(cached))
	}
	result.TotalTPS = run.Of(tokens * 1000).Over(result.TTFTMs)

	// The chat template's opening is always cached.
	if cached > max(64, tokens/20) {
		result.doubt("the server took %s of the prompt's tokens from its cache", units.Int(int(cached)))
	}
	return nil
}
