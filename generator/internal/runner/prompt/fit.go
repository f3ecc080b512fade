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

// A Fitter cuts prompts to length for one server, and remembers them.
type Fitter struct {
	count Counter
	cheap bool
	kinds map[*Kind]*scale
}

// A scale is what a server's tokenizer makes of one kind.
type scale struct {
	*Kind
	bare          []Prompt // each task without notes
	bytesPerToken float64  // of the notes
	fitted        map[int][]Prompt
}

// NewFitter returns a fitter that measures with count. A cheap Counter, one that
// does not make the server read the prompt, is asked more often for a closer fit.
func NewFitter(count Counter, cheap bool) *Fitter {
	return &Fitter{count: count, cheap: cheap, kinds: map[*Kind]*scale{}}
}

// Fit returns, for each task of a kind, the prompt that came closest to a length
// in tokens. It can be far off: the server may cut prompts short, or the task
// alone may be longer.
func (f *Fitter) Fit(ctx context.Context, kind *Kind, tokens int) ([]Prompt, error) {
	s, err := f.scaleOf(ctx, kind)
	if err != nil {
		return nil, err
	}
	if s.fitted[tokens] == nil {
		prompts := make([]Prompt, len(s.bare))
		for i, bare := range s.bare {
			if prompts[i], err = f.lengthen(ctx, s, bare, tokens); err != nil {
				return nil, err
			}
		}
		s.fitted[tokens] = prompts
	}
	return s.fitted[tokens], nil
}

// scaleOf measures, once, each task alone and the first after a sample of notes.
func (f *Fitter) scaleOf(ctx context.Context, kind *Kind) (*scale, error) {
	if s := f.kinds[kind]; s != nil {
		return s, nil
	}
	s := &scale{Kind: kind, bytesPerToken: usualBytesPerToken, fitted: map[int][]Prompt{}}
	for _, task := range kind.tasks {
		bare, err := f.measure(ctx, "", task)
		if err != nil {
			return nil, err
		}
		s.bare = append(s.bare, bare)
	}
	sample, err := f.measure(ctx, kind.notes.text(sampleSize), kind.tasks[0])
	if err != nil && !chat.OverCapacity(err) {
		return nil, err
	}
	if added := sample.Tokens - s.bare[0].Tokens; added > 0 {
		s.bytesPerToken = sampleSize / float64(added)
	}
	f.kinds[kind] = s
	return s, nil
}

// lengthen puts notes before a task until it has about so many tokens.
func (f *Fitter) lengthen(ctx context.Context, s *scale, bare Prompt, tokens int) (Prompt, error) {
	if tokens <= bare.Tokens {
		return bare, nil
	}
	size := s.sizeOf(tokens - bare.Tokens)
	if bare.Tokens == 0 {
		return Prompt{notes: s.notes.text(size), task: bare.task}, nil
	}
	tries, tolerance := 4, max(4, tokens/300)
	if f.cheap && len(s.tasks) == 1 { // Many tasks would take long even so.
		tries, tolerance = 10, 1
	}
	var best Prompt
	for try := range tries {
		p, err := f.measure(ctx, s.notes.text(size), bare.task)
		if err != nil {
			return Prompt{}, err
		}
		if try == 0 || distance(p.Tokens, tokens) < distance(best.Tokens, tokens) {
			best = p
		}
		// Far fewer tokens than the text must hold: more text would be cut too.
		truncated := s.sizeOf(p.Tokens-bare.Tokens) < size*3/4
		if truncated && size > sampleSize || distance(p.Tokens, tokens) <= tolerance {
			break
		}
		if size > sampleSize && try == 0 {
			s.bytesPerToken = float64(size) / float64(p.Tokens-bare.Tokens)
		}
		size = max(1, size+s.sizeOf(tokens-p.Tokens))
	}
	return best, nil
}

func (s *scale) sizeOf(tokens int) int { return int(math.Round(float64(tokens) * s.bytesPerToken)) }

func (f *Fitter) measure(ctx context.Context, notes string, task []chat.Message) (Prompt, error) {
	p := Prompt{notes: notes, task: task}
	var err error
	p.Tokens, err = f.count(ctx, p.Fresh())
	return p, err
}

func distance(a, b int) int { return max(a-b, b-a) }
