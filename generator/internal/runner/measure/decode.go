package measure

import (
	"context"
	"slices"
	"sync"
	"time"

	"benchsite/generator/internal/runner/chat"
	"benchsite/generator/internal/runner/prompt"
)

const (
	// warmTokens is the length of the replies that fill the prompt cache.
	warmTokens    = 32
	leastPatience = 5 * time.Second
)

// decode holds a number of streams open and counts their tokens over a window.
func (b *Bench) decode(ctx context.Context, p prompt.Prompt, result *Result) error {
	conversations := b.conversations(p, result.Concurrency)
	b.report("warming the prompt cache")
	warm, patience, err := b.warm(ctx, p, conversations)
	if err != nil {
		return err
	}
	if err := b.sampleChunks(ctx, p, conversations, warm); err != nil {
		return err
	}
	seen, err := b.sustain(ctx, b.bodies(conversations, b.room(p, b.MaxTokens)), patience)
	if err != nil {
		return err
	}
	seen.warm, seen.samples, seen.requestLimit = warm, b.samples, b.Server.RequestLimit
	return seen.judge(result)
}

func (b *Bench) conversations(p prompt.Prompt, streams int) [][]chat.Message {
	conversations := slices.Repeat([][]chat.Message{p.Fresh()}, streams)
	if b.Distinct {
		for i := range conversations {
			conversations[i] = p.Fresh()
		}
	}
	return conversations
}

func (b *Bench) bodies(conversations [][]chat.Message, maxTokens int) []chat.Body {
	bodies := make([]chat.Body, len(conversations))
	for i, messages := range conversations {
		if i == 0 || b.Distinct {
			bodies[i] = b.encode(messages, maxTokens, false)
		} else {
			bodies[i] = bodies[0]
		}
	}
	return bodies
}

// warm fills the prompt cache. One request goes ahead, so that a cache common
// to all streams reads a shared prompt once; then all go at once, because
// llama.cpp keeps a cache for each slot.
//
// It also says how long to wait for one more stream to begin before taking the
// rest for queued: longer than a cold prompt took, since a stream may yet miss
// the cache.
func (b *Bench) warm(ctx context.Context, p prompt.Prompt, conversations [][]chat.Message) (replies []chat.Reply, patience time.Duration, err error) {
	start := time.Now()
	if !b.Distinct && len(conversations) > 1 {
		if _, err := b.ask(ctx, b.encode(conversations[0], 1, false)); err != nil {
			return nil, 0, err
		}
	}
	ahead := time.Since(start)
	replies, err = b.round(ctx, b.bodies(conversations, b.room(p, warmTokens)))
	return replies, min(b.Timeout, max(leastPatience, 2*ahead, 2*slowestStart(replies))), err
}

// round makes all requests at once and returns the good replies. It fails when
// there is none, or when the requests do not fit together.
func (b *Bench) round(ctx context.Context, bodies []chat.Body) ([]chat.Reply, error) {
	replies, errs := make([]chat.Reply, len(bodies)), make([]error, len(bodies))
	var group sync.WaitGroup
	for i, body := range bodies {
		group.Go(func() { replies[i], errs[i] = b.ask(ctx, body) })
	}
	group.Wait()
	var good []chat.Reply
	for i, err := range errs {
		if chat.OverCapacity(err) {
			return nil, err
		} else if err == nil {
			good = append(good, replies[i])
		}
	}
	if len(good) == 0 {
		return nil, errs[0]
	}
	return good, nil
}

// slowestStart returns the longest time that passed without one more of some
// simultaneous replies beginning.
func slowestStart(replies []chat.Reply) time.Duration {
	var slowest, previous float64
	for _, ms := range sorted(replies, ttftMs) {
		slowest, previous = max(slowest, ms-previous), ms
	}
	return time.Duration(slowest) * time.Millisecond
}

// sustain runs the streams through one window and returns what it saw.
func (b *Bench) sustain(ctx context.Context, bodies []chat.Body, patience time.Duration) (*observation, error) {
	b.report("starting the streams")
	s := startStreams(ctx, b.Server, bodies)
	wanted := len(bodies)
	if limit := b.Server.RequestLimit; limit > 0 {
		wanted = min(wanted, limit)
	}
	s.awaitGenerating(wanted, patience)
	sleep(s.ctx, b.settleTime())

	seen := &observation{window: s.open(b.Duration), streams: len(bodies)}
	power, loads, lag := b.watchPower(s.ctx), b.watchLoad(s.ctx), watchLag(s.ctx)
	for left := b.Duration; left > 0 && s.ctx.Err() == nil; left = time.Until(seen.window.end) {
		b.report("measuring, %d of %d streams, %.0f s to go", s.generating.Load(), len(bodies), left.Seconds())
		sleep(s.ctx, min(left, time.Second))
	}
	seen.power, seen.loads, seen.lag = power(), loads(), lag()
	sleep(s.ctx, s.grace())

	var err error
	seen.requests, err = s.stop(ctx)
	return seen, err
}
