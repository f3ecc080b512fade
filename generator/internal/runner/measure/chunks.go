package measure

import (
	"context"
	"math"
	"slices"
	"time"

	"benchsite/generator/internal/runner/chat"
)

// sampleChunks lets long replies finish on a server that gives no running
// count, to learn from their final usage what a chunk is worth. That can change
// with the load, so it is learnt for each cell unless a chunk is a token.
func (b *Bench) sampleChunks(ctx context.Context, c conversations, warm []chat.Reply) (err error) {
	if len(countedAtEnd(warm)) == 0 || len(b.samples) > 0 && chunkIsToken(b.samples) && chunkIsToken(warm) {
		return nil
	}
	b.report("checking chunks against usage")
	b.samples, err = b.round(ctx, b.bodies(c, sampleLength(warm)))
	return err
}

// sampleLength returns a length at which a short last chunk hardly matters. It
// is less on a server so slow, by the warming replies, that it would take minutes.
func sampleLength(warm []chat.Reply) int {
	const shortest, longest, budget = 256, 1024, time.Minute
	first := slices.MinFunc(warm, func(a, b chat.Reply) int { return a.First.Compare(b.First) }).First
	last := slices.MaxFunc(warm, func(a, b chat.Reply) int { return a.Last.Compare(b.Last) }).Last
	perToken := max(time.Millisecond, last.Sub(first)/warmTokens)
	return min(longest, max(shortest, int(budget/perToken)))
}

// chunkIsToken reports whether the final usage of whole replies matches their
// chunks, but for the few tokens that have no text: the end of the sequence,
// and the marks round reasoning.
func chunkIsToken(whole []chat.Reply) bool {
	const unspoken = 3
	return !slices.ContainsFunc(countedAtEnd(whole), func(r chat.Reply) bool {
		return max(r.OutputTokens-r.Pieces, r.Pieces-r.OutputTokens) > unspoken
	})
}

// tokensPerChunk returns what a chunk is worth by the final usage of whole
// replies, and the relative standard error of that figure.
func tokensPerChunk(whole []chat.Reply) (ratio, uncertainty float64) {
	whole = countedAtEnd(whole)
	var tokens, chunks, squares float64
	for _, r := range whole {
		tokens += float64(r.OutputTokens)
		chunks += float64(r.Pieces)
	}
	if math.Abs(tokens-chunks) <= tokens/200 {
		return 1, 0
	}
	ratio = tokens / max(1, chunks)
	for _, r := range whole {
		miss := float64(r.OutputTokens) - ratio*float64(r.Pieces)
		squares += miss * miss
	}
	return ratio, math.Sqrt(squares) / tokens
}

// countedAtEnd returns the replies whose only count is their final usage.
func countedAtEnd(whole []chat.Reply) []chat.Reply {
	return slices.DeleteFunc(slices.Clone(whole), func(r chat.Reply) bool { return r.Counted || r.OutputTokens == 0 })
}
