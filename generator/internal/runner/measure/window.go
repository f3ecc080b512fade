package measure

import (
	"maps"
	"slices"
	"time"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/runner/chat"
)

// A window is the stretch of time that a decode cell measures.
type window struct{ start, end time.Time }

func (w window) length() time.Duration { return w.end.Sub(w.start) }

func (w window) holds(t time.Time) bool { return t.After(w.start) && !t.After(w.end) }

// clip returns the part of the window between two times, which may be empty.
func (w window) clip(from, to time.Time) window {
	if from.After(w.start) {
		w.start = from
	}
	if to.Before(w.end) {
		w.end = to
	}
	if w.end.Before(w.start) {
		w.end = w.start
	}
	return w
}

// A request is one reply of a stream and its part in the window.
type request struct {
	chat.Reply
	tally  tally
	steps  steps
	ended  time.Time
	err    error
	cut    bool // it outlasted the window
	looped bool
}

// unanswered returns how long a request had waited for its first token when it
// was cut off, or nothing if it had one.
func (r *request) unanswered() run.Number {
	if !r.cut || r.Pieces > 0 || r.Sent.IsZero() {
		return run.Number{}
	}
	return run.Of(milliseconds(r.ended.Sub(r.Sent)))
}

// waits returns the requests' times to the first token, in rising order. One
// that was still waiting counts with its wait so far, or a queue would look
// quick; unless that is less than is usual, which says nothing.
func waits(requests []request) []float64 {
	usual := median(requests, func(r request) run.Number { return ttftMs(r.Reply) }).Or(0)
	return sorted(requests, func(r request) run.Number {
		if wait := r.unanswered(); wait.Or(0) > usual {
			return wait
		}
		return ttftMs(r.Reply)
	})
}

// checkWaits says when TTFT is only a lower bound.
func (r *Result) checkWaits(requests []request, w window) {
	// Stopping the others can hand a slot to one that was queued.
	starved := lists.Count(requests, func(q request) bool {
		return q.Sent.Before(w.start) && (q.unanswered().Known() || q.First.After(w.end))
	})
	if starved > 0 {
		r.doubt("%s got no token in the window, so TTFT counts only the wait until the cell ended", units.Count(starved, "request"))
	}
}

// A tally is what one reply brought within the window. Its tokens are pieces
// where the reply is not counted.
type tally struct {
	first      float64       // tokens of the first piece, which took no time of its own
	later      float64       // tokens of the other pieces
	spent      time.Duration // on the other pieces
	longestGap time.Duration
	previous   time.Time
}

// add takes in a piece; w is nil until the window opens. A piece was in the
// making since the one before it, so at an edge of the window it counts by the
// share of that time which lies inside.
func (t *tally) add(piece chat.Piece, w *window) {
	previous := t.previous
	t.previous = piece.At
	switch {
	case w == nil:
	case previous.IsZero():
		if w.holds(piece.At) {
			t.first = float64(piece.Tokens)
		}
	case piece.At.After(previous):
		inside := w.clip(previous, piece.At).length()
		t.later += float64(piece.Tokens) * float64(inside) / float64(piece.At.Sub(previous))
		t.spent += inside
		t.longestGap = max(t.longestGap, inside)
	case w.holds(piece.At): // The clock has not moved.
		t.later += float64(piece.Tokens)
	}
}

// silence returns the longest time in the window that a reply, once begun,
// brought nothing.
func (r *request) silence(w window) time.Duration {
	if r.Pieces == 0 {
		return 0
	}
	return max(r.tally.longestGap, w.clip(r.Last, r.ended).length())
}

// occupancy says how many requests were generating during a window.
type occupancy map[int]time.Duration // the time spent at each number

func occupancyOf(requests []request, w window) occupancy {
	changes := map[time.Duration]int{w.length(): 0}
	for i := range requests {
		r := &requests[i]
		if inside := w.clip(r.First, r.ended); r.Pieces > 0 && inside.length() > 0 {
			changes[inside.start.Sub(w.start)]++
			changes[inside.end.Sub(w.start)]--
		}
	}
	o := occupancy{}
	level, since := 0, time.Duration(0)
	for _, at := range slices.Sorted(maps.Keys(changes)) {
		if at > since {
			o[level] += at - since
		}
		level, since = level+changes[at], at
	}
	return o
}

func (o occupancy) mean() float64 {
	var weighted, total time.Duration
	for level, spent := range o {
		weighted += time.Duration(level) * spent
		total += spent
	}
	return float64(weighted) / float64(total)
}

// held returns the most requests that were generating together for a given
// time in all. Brief overlaps, as one reply hands over to the next, fall away.
func (o occupancy) held(atLeast time.Duration) int {
	for _, level := range slices.Backward(slices.Sorted(maps.Keys(o))) {
		if atLeast -= o[level]; atLeast <= 0 {
			return level
		}
	}
	return 0
}
