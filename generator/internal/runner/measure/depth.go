package measure

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/runner/chat"
	"benchsite/generator/internal/runner/prompt"
)

var errNoCacheCount = errors.New("the server reports no cached tokens, so the depth is not proven; turn on its prompt cache, " +
	"and give vLLM --enable-prompt-tokens-details or SGLang --enable-cache-report")

// cacheDepth leaves the start of a prompt in the server's cache, as much of it
// as the key says by the server's own count. It returns the request of each
// sample, which shares that start with the others and nothing after it.
func (b *Bench) cacheDepth(ctx context.Context, p prompt.Prompt, key run.Key) (func(sample int) chat.Body, error) {
	const tries, tolerance = 4, 2
	// What the whole prompt is off by goes to the depth, so that the part that is timed has its length.
	wanted := key.CachedTokens + p.Tokens - key.Context
	heading, share := prompt.Heading(), float64(key.CachedTokens)/float64(key.Context)
	for try := 1; ; try++ {
		start, _ := p.Split(share)
		var reply chat.Reply
		for _, mark := range []string{"#", "%"} { // The first fills the cache, and the second has it counted.
			var err error
			if reply, err = b.ask(ctx, b.encode(start.Extended(mark).Under(heading), 1, false)); err != nil {
				return nil, err
			}
		}
		if !reply.ReportsCache {
			return nil, errNoCacheCount
		}
		missing := wanted - reply.CachedTokens
		if try == tries || max(missing, -missing) <= tolerance {
			break
		}
		share += float64(missing) / float64(key.Context)
	}
	start, rest := p.Split(share)
	return func(sample int) chat.Body {
		return b.encode(start.Extended(strconv.Itoa(sample)+rest).Under(heading), 1, false)
	}, nil
}

// checkDepth compares the server's count of cached tokens with the cell's. It
// fails if the samples were another test altogether.
func (r *Result) checkDepth(cached int) error {
	off := max(cached-r.CachedTokens, r.CachedTokens-cached)
	if off <= max(16, min(r.CachedTokens, r.Context-r.CachedTokens)/20, r.CachedTokens/200) {
		return nil
	}
	err := fmt.Errorf("the server took %s from its cache, not %s", units.Count(cached, "token"), units.Int(r.CachedTokens))
	if off > r.CachedTokens/2 {
		return err
	}
	r.doubt("%v", err)
	return nil
}
