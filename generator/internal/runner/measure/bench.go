package measure

import (
	"context"
	"errors"
	"fmt"
	"time"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/runner/chat"
	"benchsite/generator/internal/runner/engine"
	"benchsite/generator/internal/runner/host"
	"benchsite/generator/internal/runner/prompt"
)

const (
	drainLimit = time.Minute
	drainPoll  = 100 * time.Millisecond
	// blindDrain outlasts the two seconds that SGLang goes on with a closed stream.
	blindDrain = 2500 * time.Millisecond
	// warmUpContext is the longest prompt of the throw-away requests.
	warmUpContext = 8 << 10
)

// Settings say how every cell of a run is measured.
type Settings struct {
	Duration    time.Duration // of a decode window
	MaxTokens   int           // cap on one reply
	Distinct    bool          // whether each stream has a prompt of its own
	Temperature *float64
	// Timeout limits a request outside a window, prefill included.
	Timeout time.Duration
}

// A Bench measures cells on one server, one at a time.
type Bench struct {
	Settings
	Server *engine.Server
	// GPUs reads the state of the server's GPUs. It may be nil.
	GPUs func(context.Context) (host.State, bool)
	// CPU reads the times of the server's processors. It may be nil.
	CPU   func(context.Context) (host.CPUTimes, bool)
	OnCPU bool // whether the model is taken to run on them
	// Report is told, in a few words, what a cell is doing. It may be nil.
	Report func(activity string)

	fitter  *prompt.Fitter
	samples []chat.Reply // the latest of [Bench.sampleChunks]
}

// A Result is a measured cell and what its reader should know about the run.
type Result struct {
	run.Measurement
	Caveats []string // whole sentences
	// Quotation is the part of the reason that the server wrote.
	Quotation string
	// Unreachable is set when the server took no connection, even if it is back by now.
	Unreachable bool
}

// Prepare learns how the server counts tokens. Then it sends a throw-away
// request towards the longest context, so that no cell pays for compilation.
func (b *Bench) Prepare(ctx context.Context, longestContext int) error {
	b.report("calibrating prompts")
	bare := prompt.Prose.Bare()
	read, err := b.countByReading(ctx, bare)
	if err != nil {
		return fmt.Errorf("calibrating prompts: %w", err)
	}
	// The tokenizer is of use only if it applies the chat template as replies do.
	tokenized := b.Server.Tokenize(ctx, bare)
	count, cheap := b.countByReading, tokenized > 0 && max(read-tokenized, tokenized-read) <= 2
	if cheap {
		count = b.countByTokenizer
	}
	b.fitter = prompt.NewFitter(count, cheap)
	if _, err := b.fitter.Fit(ctx, prompt.Prose, 0); err != nil {
		return fmt.Errorf("calibrating prompts: %w", err)
	}

	b.report("warming up")
	if p, err := b.fitter.Fit(ctx, prompt.Prose, min(longestContext, warmUpContext)); err == nil {
		_, _ = b.ask(ctx, b.encode(p[0].Fresh(), b.room(p[0], warmTokens), true)) // A cell will meet any failure again.
	}
	return ctx.Err()
}

// Measure takes one cell with prompts of one kind. Its result means nothing once ctx is done.
func (b *Bench) Measure(ctx context.Context, key run.Key, kind *prompt.Kind) Result {
	b.report("waiting for an idle server")
	busy := b.drain(ctx)
	recordCPU := b.watchCPU(ctx)
	b.report("fitting the prompt")
	result := Result{Measurement: run.Measurement{Key: key, Status: run.Valid}}
	prompts, err := b.fitter.Fit(ctx, kind, key.Context)
	if err == nil && key.Phase == run.Prefill {
		err = b.prefill(ctx, prompts[0], &result)
	} else if err == nil {
		err = b.decode(ctx, prompts, &result)
	}
	if err != nil {
		return failed(key, err)
	}
	if busy > 0 {
		result.doubt("the server was still busy with %s when the cell began", units.Count(busy, "other request"))
	}
	recordCPU(&result)
	return result
}

// failed returns a cell without numbers.
func failed(key run.Key, err error) Result {
	status := run.Error
	if chat.OverCapacity(err) {
		status = run.OverCapacity
	}
	return Result{
		Measurement: run.Measurement{Key: key, Status: status, Reason: err.Error()},
		Quotation:   chat.Quotation(err), Unreachable: errors.Is(err, chat.ErrUnreachable),
	}
}

// doubt makes the cell suspect, for one more reason.
func (r *Result) doubt(format string, args ...any) {
	if r.Status == run.Suspect {
		r.Reason += "; "
	}
	r.Status = run.Suspect
	r.Reason += fmt.Sprintf(format, args...)
}

// checkPrompt compares the prompt's length, as the server read it, with the cell's.
func (r *Result) checkPrompt(read run.Number) {
	r.PromptTokens = read
	tokens, slack := int(read.Or(0)), max(16, r.Context/100)
	switch {
	case !read.Known():
		r.doubt("the server reports no token counts, so lengths are guessed and a chunk is taken for a token")
	case r.Context == 0:
	case tokens < r.Context-slack:
		r.doubt("the prompt was truncated: the server read %s of %s tokens", units.Int(tokens), units.Int(r.Context))
	case tokens > r.Context+slack:
		r.doubt("the prompt had %s tokens, not %s", units.Int(tokens), units.Int(r.Context))
	}
}

// drain waits until the server is idle, and returns how many requests it still
// had when the wait was given up.
func (b *Bench) drain(ctx context.Context) int {
	for start := time.Now(); ; {
		load, known := b.Server.Load(ctx)
		if !known {
			sleep(ctx, min(blindDrain, b.Duration))
			return 0
		}
		busy := load.Running + load.Waiting
		if busy == 0 || time.Since(start) > drainLimit || !sleep(ctx, drainPoll) {
			return busy
		}
	}
}

// room returns how many of the wanted output tokens the context limit leaves.
func (b *Bench) room(p prompt.Prompt, wanted int) int {
	const margin = 8 // for headings that take a token more
	if limit := b.Server.ContextLimit; limit > 0 {
		wanted = min(wanted, max(1, limit-b.Server.Reserved-p.Tokens-margin))
	}
	return min(wanted, b.MaxTokens)
}

func (b *Bench) countByReading(ctx context.Context, messages []chat.Message) (int, error) {
	reply, err := b.ask(ctx, b.encode(messages, 1, true))
	return reply.PromptTokens, err
}

func (b *Bench) countByTokenizer(ctx context.Context, messages []chat.Message) (int, error) {
	if tokens := b.Server.Tokenize(ctx, messages); tokens > 0 {
		return tokens, nil
	}
	return b.countByReading(ctx, messages)
}

func (b *Bench) encode(messages []chat.Message, maxTokens int, cold bool) chat.Body {
	return b.Server.Client.Encode(chat.Request{Messages: messages, MaxTokens: maxTokens, Temperature: b.Temperature, Cold: cold})
}

// ask makes one request and waits for the whole reply.
func (b *Bench) ask(ctx context.Context, body chat.Body) (chat.Reply, error) {
	ctx, cancel := chat.WithTimeout(ctx, b.Timeout)
	defer cancel()
	return b.Server.Client.Stream(ctx, body, nil)
}

func (b *Bench) report(format string, args ...any) {
	if b.Report != nil {
		b.Report(fmt.Sprintf(format, args...))
	}
}

// sleep reports whether the whole time passed before ctx was done.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

// Estimate returns about how long a cell takes on an ordinary GPU.
func (s Settings) Estimate(key run.Key) time.Duration {
	const perPromptToken = time.Second / 5000
	reading := time.Duration(key.Context) * perPromptToken
	if key.Phase == run.Prefill {
		return max(reading, min(s.prefillTime(), maxPrefillSamples*reading))
	}
	if s.Distinct {
		reading *= time.Duration(key.Concurrency)
	}
	return reading + 2*s.settleTime() + s.Duration
}

// prefillTime is how long prefill samples are taken for.
func (s Settings) prefillTime() time.Duration { return s.Duration / 3 }

// settleTime passes between the last stream's first token and the window.
func (s Settings) settleTime() time.Duration { return min(3*time.Second, s.Duration/5) }
