package simulator

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"
)

// A reply is one streamed completion.
type reply struct {
	server         *Server
	request        *request
	w              http.ResponseWriter
	number         int
	id             string
	prompt, cached int
	sent           int
	steps, accepts int // of speculation; accepts is for each step
}

func (s *Server) complete(ctx context.Context, w http.ResponseWriter, body *request) {
	r := &reply{server: s, request: body, w: w, number: int(s.started.Add(1)), prompt: countTokens(body.text())}
	r.id = fmt.Sprint("chat-", r.number)
	if s.TruncateAt > 0 {
		r.prompt = min(r.prompt, s.TruncateAt)
	}
	reserved := 0
	if s.Accepts != nil {
		r.accepts = s.Accepts(body.text())
		if s.Engine == "sglang" {
			reserved = Reserved
		}
	}
	switch {
	case s.Strict && (body.IgnoreEOS || body.StreamOptions.Continuous):
		refuse(w, http.StatusBadRequest, "unknown parameter")
		return
	case r.prompt+reserved+body.MaxTokens > s.ContextLimit:
		refuse(w, http.StatusBadRequest, fmt.Sprintf("This model's maximum context length is %d tokens.", s.ContextLimit))
		return
	case s.Engine == "sglang" && r.prompt >= s.promptLimit():
		refuse(w, http.StatusBadRequest, fmt.Sprintf("Input length (%d tokens) exceeds the maximum allowed length (%d tokens).", r.prompt, s.promptLimit()))
		return
	case !s.takeSlot(ctx):
		return
	}
	defer func() { <-s.slots }()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s.aborts.Store(r.id, cancel)
	whole := r.prefill(ctx) && r.decode(ctx)
	if _, notAborted := s.aborts.LoadAndDelete(r.id); notAborted && !whole {
		time.Sleep(s.Linger)
	}
}

func (s *Server) takeSlot(ctx context.Context) bool {
	s.waiting.Add(1)
	defer s.waiting.Add(-1)
	select {
	case s.slots <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}

func (r *reply) prefill(ctx context.Context) bool {
	s, text := r.server, r.request.text()
	if _, seen := s.cache.Load(text); seen && !s.NoCache {
		r.cached = r.prompt
	}
	r.w.Header().Set("Content-Type", "text/event-stream")
	r.event(`"choices":[{"delta":{"role":"assistant","content":null}}]`) // It is no first token.
	defer s.cache.Store(text, true)
	return sleepUntil(ctx, time.Now().Add(s.Latency+seconds(r.prompt-r.cached, s.PrefillRate)))
}

// decode sends each chunk when it is due, so that the rate holds however late
// a timer fires. Only a fault's pause is not made up for.
func (r *reply) decode(ctx context.Context) bool {
	s, start := r.server, time.Now()
	rate := s.Rate * float64(1+r.accepts)
	for chunk := 1; r.sent < r.request.MaxTokens; chunk++ {
		if s.Fault != nil {
			before := time.Now()
			if last := s.Fault(r.number, r.sent); last != "" {
				fmt.Fprint(r.w, last)
				return true
			}
			start = start.Add(time.Since(before))
		}
		tokens := s.ChunkTokens + r.accepts
		if s.DoubleEvery > 0 && chunk%s.DoubleEvery == 0 {
			tokens++
		}
		tokens = min(tokens, r.request.MaxTokens-r.sent)
		r.sent += tokens
		if !sleepUntil(ctx, start.Add(seconds(r.sent-1, rate))) {
			return false
		}
		if r.steps++; s.Accepts != nil && s.Engine != "llama.cpp" {
			r.countSteps(1)
		}
		r.event(`"choices":[{"index":0,"delta":{"` + r.textField() + `":"` + r.words(tokens) + `"},"finish_reason":null}]` + r.runningCount())
	}
	// The last token takes its time as well, so back-to-back replies keep the rate.
	if r.sent > 1 && !sleepUntil(ctx, start.Add(seconds(r.sent, rate))) {
		return false
	}
	if s.Accepts != nil && s.Engine == "llama.cpp" { // Its counters move only when a reply ends.
		r.countSteps(r.steps)
	}
	r.event(`"choices":[{"delta":{},"finish_reason":"length"}]`)
	if r.request.StreamOptions.Usage && !s.NoUsage {
		r.event(`"choices":[]` + r.usage())
	}
	fmt.Fprint(r.w, "data: [DONE]\n\n")
	return true
}

func (r *reply) countSteps(n int) {
	r.server.steps.Add(int64(n))
	r.server.accepted.Add(int64(n * r.accepts))
	r.server.latestAccepts.Store(int64(r.accepts))
}

func (r *reply) textField() string {
	switch {
	case !r.server.Reasoning:
		return "content"
	case r.server.Engine == "vllm", r.server.Engine == "ollama":
		return "reasoning"
	}
	return "reasoning_content"
}

func (r *reply) words(n int) string {
	if r.server.Loop {
		return strings.Repeat(" again", n)
	}
	var text []byte
	for range n {
		text = append(text, ' ', 'a'+rand.N[byte](26), 'a'+rand.N[byte](26), 'a'+rand.N[byte](26))
	}
	return string(text)
}

func (r *reply) runningCount() string {
	switch engine, options := r.server.Engine, r.request.StreamOptions; {
	case r.server.FinalUsageOnly, r.server.NoUsage, engine == "ollama":
	case engine == "llama.cpp" && r.request.Timings:
		drafts := ""
		if r.server.Accepts != nil && !r.server.OnlyCounters {
			drafts = fmt.Sprintf(`,"draft_n":%d,"draft_n_accepted":%d`, r.steps*Drafted, r.steps*r.accepts)
		}
		return fmt.Sprintf(`,"timings":{"cache_n":%d,"prompt_n":%d,"predicted_n":%d%s}`, r.cached, r.prompt-r.cached, r.sent, drafts)
	case engine != "llama.cpp" && options.Usage && options.Continuous:
		return r.usage()
	}
	return ""
}

func (r *reply) usage() string {
	return fmt.Sprintf(`,"usage":{"prompt_tokens":%d,"completion_tokens":%d,"total_tokens":%d}`, r.prompt, r.sent, r.prompt+r.sent)
}

func (r *reply) event(fields string) {
	fmt.Fprintf(r.w, `data: {"id":"%s","object":"chat.completion.chunk","created":1,"model":"%s",%s}`+"\n\n", r.id, Model, fields)
	r.w.(http.Flusher).Flush()
}

func seconds(tokens int, rate float64) time.Duration {
	return time.Duration(float64(tokens) / rate * float64(time.Second))
}

func sleepUntil(ctx context.Context, due time.Time) bool {
	if wait := time.Until(due); wait > 0 {
		select {
		case <-time.After(wait):
		case <-ctx.Done():
		}
	}
	return ctx.Err() == nil
}
