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
func (b *Bench) decode(ctx context.Context, prompts []prompt.Prompt, result *Result) error {
	c := newConversations(prompts, result.Concurrency, b.Distinct)
	b.report("warming the prompt cache")
	warm, patience, err := b.warm(ctx, c)
	if err != nil {
		return err
	}
	if err := b.sampleChunks(ctx, c, warm); err != nil {
		return err
	}
	seen, err := b.sustain(ctx, c, patience)
	if err != nil {
		return err
	}
	seen.warm, seen.samples, seen.server = warm, b.samples, b.Server.Info
	seen.forced, seen.rotating = b.Server.Client.Dialect.IgnoreEOS, len(prompts) > 1
	return seen.judge(result)
}

// conversations are what the streams of a cell send: the prompts in turn, each
// stream under its own heading or all under one.
type conversations struct {
	prompts  []prompt.Prompt
	headings []string // of each stream
}

func newConversations(prompts []prompt.Prompt, streams int, distinct bool) conversations {
	c := conversations{prompts, slices.Repeat([]string{prompt.Heading()}, streams)}
	if distinct {
		for i := range c.headings {
			c.headings[i] = prompt.Heading()
		}
	}
	return c
}

// body returns the request of a stream that has made turn requests before.
func (b *Bench) body(c conversations, stream, turn, maxTokens int) chat.Body {
	p := c.prompts[(stream+turn*len(c.headings))%len(c.prompts)]
	return b.encode(p.Under(c.headings[stream]), b.room(p, maxTokens), false)
}

// bodies returns each stream's first request. Equal ones share their memory.
func (b *Bench) bodies(c conversations, maxTokens int) []chat.Body {
	bodies := make([]chat.Body, len(c.headings))
	for i := range bodies {
		if b.Distinct || i < len(c.prompts) {
			bodies[i] = b.body(c, i, 0, maxTokens)
		} else {
			bodies[i] = bodies[i%len(c.prompts)]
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
func (b *Bench) warm(ctx context.Context, c conversations) (replies []chat.Reply, patience time.Duration, err error) {
	start := time.Now()
	if !b.Distinct && len(c.headings) > 1 {
		if _, err := b.ask(ctx, b.body(c, 0, 0, 1)); err != nil {
			return nil, 0, err
		}
	}
	ahead := time.Since(start)
	replies, err = b.round(ctx, b.bodies(c, warmTokens))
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
func (b *Bench) sustain(ctx context.Context, c conversations, patience time.Duration) (*observation, error) {
	b.report("starting the streams")
	bodies := b.bodies(c, b.MaxTokens)
	s := startStreams(ctx, b.Server, len(bodies), func(stream, turn int) chat.Body {
		if turn == 0 || len(c.prompts) == 1 {
			return bodies[stream]
		}
		return b.body(c, stream, turn, b.MaxTokens)
	})
	wanted := len(bodies)
	if limit := b.Server.RequestLimit; limit > 0 {
		wanted = min(wanted, limit)
	}
	s.awaitGenerating(wanted, patience)
	sleep(s.ctx, b.settleTime())
	if most := s.mostGenerating(); most > wanted && most < len(bodies) { // The reported limit was too low.
		s.awaitGenerating(len(bodies), patience)
		sleep(s.ctx, b.settleTime())
	}

	seen := &observation{window: s.open(b.Duration), streams: len(bodies)}
	gpus, loads, lag := poll(s.ctx, b.pollInterval(), b.GPUs), poll(s.ctx, b.pollInterval(), b.Server.Load), watchLag(s.ctx)
	for left := b.Duration; left > 0 && s.ctx.Err() == nil; left = time.Until(seen.window.end) {
		b.report("measuring, %d of %d streams, %.0f s to go", s.generating.Load(), len(bodies), left.Seconds())
		sleep(s.ctx, min(left, time.Second))
	}
	seen.gpus, seen.loads, seen.lag = gpus(), loads(), lag()
	sleep(s.ctx, s.grace())

	var err error
	seen.requests, err = s.stop(ctx)
	return seen, err
}
