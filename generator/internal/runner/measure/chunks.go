package measure

import (
	"math"

	"benchsite/generator/internal/runner/chat"
)

// unspokenTokens is how many tokens of a reply may have no text of their own:
// the end of the sequence, and the marks round its reasoning.
const unspokenTokens = 3

// chunkIsToken reports whether whole replies can be counted as they come:
// they carry a running count, or their final usage matches their chunks.
func chunkIsToken(whole []chat.Reply) bool {
	excess := 0
	whole = countedAtEnd(whole)
	for _, r := range whole {
		excess += max(r.OutputTokens-r.Pieces, r.Pieces-r.OutputTokens)
	}
	return excess <= unspokenTokens*len(whole)
}

// tokensPerChunk returns what a chunk is worth by the final usage of whole
// replies, and the relative standard error of that figure.
func tokensPerChunk(whole []chat.Reply) (ratio, uncertainty float64) {
	if chunkIsToken(whole) {
		return 1, 0
	}
	whole = countedAtEnd(whole)
	var tokens, chunks, squares float64
	for _, r := range whole {
		tokens += float64(r.OutputTokens)
		chunks += float64(r.Pieces)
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
	var replies []chat.Reply
	for _, r := range whole {
		if !r.Counted && r.OutputTokens > 0 {
			replies = append(replies, r)
		}
	}
	return replies
}
