package prompt

import (
	"context"
	"math"

	"benchsite/generator/internal/runner/chat"
)

const (
	// sampleSize is short enough for any context limit.
	sampleSize = 1200
	// usualBytesPerToken serves for a server that counts nothing.
	usualBytesPerToken = 4.7
)

// A Counter returns the length of a prompt in tokens, or 0 if it is unknown.
type Counter func(context.Context, []chat.Message) (int, error)

// A Fitter cuts prompts to length for one server.
type Fitter struct {
	count         Counter
	cheap         bool
	bare          int // tokens of a prompt without prose
	bytesPerToken float64
}

// NewFitter measures two short prompts. A cheap Counter, one that does not
// make the server read the prompt, is asked more often for a closer fit.
func NewFitter(ctx context.Context, count Counter, cheap bool) (*Fitter, error) {
	f := &Fitter{count: count, cheap: cheap, bytesPerToken: usualBytesPerToken}
	bare, err := f.measure(ctx, 0)
	if err != nil {
		return nil, err
	}
	f.bare = bare.Tokens
	sample, err := f.measure(ctx, sampleSize)
	if err != nil && !chat.OverCapacity(err) {
		return nil, err
	}
	if sample.Tokens > f.bare {
		f.bytesPerToken = sampleSize / float64(sample.Tokens-f.bare)
	}
	return f, nil
}

// Fit returns the prompt that came closest to a length in tokens. It can be
// far off: the server may cut prompts short, or the task alone may be longer.
func (f *Fitter) Fit(ctx context.Context, tokens int) (Prompt, error) {
	if tokens <= f.bare {
		return Prompt{Tokens: f.bare}, nil
	}
	size := f.sizeOf(tokens - f.bare)
	if f.bare == 0 {
		return Prompt{notes: prose(size)}, nil
	}
	tries, tolerance := 4, max(4, tokens/300)
	if f.cheap {
		tries, tolerance = 10, 1
	}
	var best Prompt
	for try := range tries {
		p, err := f.measure(ctx, size)
		if err != nil {
			return Prompt{}, err
		}
		if try == 0 || distance(p.Tokens, tokens) < distance(best.Tokens, tokens) {
			best = p
		}
		// Far fewer tokens than the text must hold: more text would be cut too.
		truncated := f.sizeOf(p.Tokens-f.bare) < size*3/4
		if truncated || distance(p.Tokens, tokens) <= tolerance {
			break
		}
		if size > sampleSize && try == 0 {
			f.bytesPerToken = float64(size) / float64(p.Tokens-f.bare)
		}
		size = max(1, size+f.sizeOf(tokens-p.Tokens))
	}
	return best, nil
}

func (f *Fitter) sizeOf(tokens int) int { return int(math.Round(float64(tokens) * f.bytesPerToken)) }

func (f *Fitter) measure(ctx context.Context, size int) (Prompt, error) {
	p := Prompt{notes: prose(size)}
	var err error
	p.Tokens, err = f.count(ctx, p.Fresh())
	return p, err
}

func distance(a, b int) int { return max(a-b, b-a) }
