package measure

import (
	"math/rand/v2"
	"time"

	"benchsite/generator/internal/runner/chat"
	"benchsite/generator/internal/runner/engine"
)

// gapSpan bounds the memory for gaps: a longer window keeps a random share of them.
const gapSpan = 10 * time.Minute

// steps follows the engine's steps through one reply. A step is usually a piece,
// but llama.cpp sends the drafts that it accepted in a burst of pieces.
type steps struct {
	// Of the steps that ended in the window:
	gaps   []float64 // the milliseconds that each took a token
	drafts engine.Speculation

	// Of the step in progress:
	began                     time.Time
	tokens, drafted, accepted int
}

// add takes in a piece; w is nil until the window opens.
func (s *steps) add(piece chat.Piece, w *window) {
	s.tokens, s.drafted, s.accepted = s.tokens+piece.Tokens, s.drafted+piece.Drafted, s.accepted+piece.Accepted
	if s.tokens == s.accepted { // A step ends with a token that was no draft.
		return
	}
	if w != nil && w.holds(piece.At) && !s.began.IsZero() {
		s.drafts.Add(engine.Speculation{Steps: float64(s.tokens - s.accepted), Drafted: float64(s.drafted), Accepted: float64(s.accepted)})
		if rand.N(w.length()) < gapSpan {
			s.gaps = append(s.gaps, milliseconds(piece.At.Sub(s.began))/float64(s.tokens))
		}
	}
	s.began, s.tokens, s.drafted, s.accepted = piece.At, 0, 0, 0
}
