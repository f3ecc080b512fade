package measure

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"benchsite/generator/internal/runner/chat"
	"benchsite/generator/internal/runner/engine"
)

const (
	retryPause = 250 * time.Millisecond
	abortLimit = 5 * time.Second
	maxGrace   = 2 * time.Second
)

// streams keeps a number of requests going: each that ends is made again.
type streams struct {
	ctx     context.Context // done when the streams stop or give up
	cancel  context.CancelCauseFunc
	server  *engine.Server
	workers sync.WaitGroup

	window     atomic.Pointer[window]
	pieces     atomic.Int64 // since the window opened
	generating atomic.Int64 // requests between their first piece and their end
	began      chan struct{}
	stopping   atomic.Bool

	mu             sync.Mutex
	replyIDs       []string // of each stream's latest reply
	peak           int      // of generating
	requests       []request
	failed, passed int
}

func startStreams(ctx context.Context, server *engine.Server, count int, body func(stream, turn int) chat.Body) *streams {
	s := &streams{server: server, began: make(chan struct{}, 1), replyIDs: make([]string, count)}
	s.ctx, s.cancel = context.WithCancelCause(ctx)
	for stream := range count {
		s.workers.Go(func() {
			for turn := 0; s.ctx.Err() == nil && !s.stopping.Load(); turn++ {
				r := s.request(stream, body(stream, turn))
				s.record(r)
				if r.err != nil {
					sleep(s.ctx, retryPause)
				}
			}
		})
	}
	return s
}

// request makes one request and follows it to its end.
func (s *streams) request(stream int, body chat.Body) request {
	var r request
	var text transcript
	r.Reply, r.err = s.server.Client.Stream(s.ctx, body, func(piece chat.Piece) {
		if r.tally.previous.IsZero() {
			s.begin(stream, piece.ReplyID)
		}
		s.pieces.Add(1)
		r.tally.add(piece, s.window.Load())
		r.steps.add(piece, s.window.Load())
		text.add(piece)
	})
	r.ended = time.Now()
	if r.Pieces > 0 {
		s.generating.Add(-1)
	}
	if w := s.window.Load(); s.ctx.Err() != nil || w != nil && r.ended.After(w.end) {
		r.cut, r.err = true, nil
	}
	r.looped = text.loops()
	return r
}

func (s *streams) begin(stream int, replyID string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.replyIDs[stream] = replyID
	if now := int(s.generating.Add(1)); now > s.peak {
		s.peak = now
		select {
		case s.began <- struct{}{}:
		default:
		}
	}
}

// record keeps a request, and gives the cell up when it cannot succeed.
func (s *streams) record(r request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, r)
	if r.err == nil {
		s.passed++
		return
	}
	s.failed++
	if chat.OverCapacity(r.err) || errors.Is(r.err, chat.ErrUnreachable) {
		s.cancel(r.err)
	} else if s.failed >= max(3, len(s.replyIDs)) && s.failed > s.passed+int(s.generating.Load()) {
		s.cancel(fmt.Errorf("%d requests failed: %w", s.failed, r.err))
	}
}

// awaitGenerating returns once wanted streams have been generating together,
// or when no more have joined for the time of patience.
func (s *streams) awaitGenerating(wanted int, patience time.Duration) {
	for {
		select {
		case <-s.began:
			if s.mostGenerating() >= wanted {
				return
			}
		case <-time.After(patience):
			return
		case <-s.ctx.Done():
			return
		}
	}
}

func (s *streams) mostGenerating() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.peak
}

// open begins the window.
func (s *streams) open(length time.Duration) window {
	now := time.Now()
	w := window{now, now.Add(length)}
	s.pieces.Store(0)
	s.window.Store(&w)
	return w
}

// grace returns how long after the window it takes each stream to bring the
// piece that was in the making when it closed.
func (s *streams) grace() time.Duration {
	gap := s.window.Load().length() * time.Duration(len(s.replyIDs)) / time.Duration(max(1, s.pieces.Load()))
	return min(maxGrace, 3*gap+50*time.Millisecond)
}

// stop ends the streams and returns their requests, or why they had given up.
func (s *streams) stop(ctx context.Context) ([]request, error) {
	err := context.Cause(s.ctx)
	s.stopping.Store(true)
	ctx, cancel := context.WithTimeout(ctx, abortLimit)
	defer cancel()
	var aborts sync.WaitGroup
	s.mu.Lock()
	for _, id := range s.replyIDs {
		aborts.Go(func() { s.server.Abort(ctx, id) })
	}
	s.mu.Unlock()
	aborts.Wait()
	s.cancel(nil)
	s.workers.Wait()
	return s.requests, err
}
