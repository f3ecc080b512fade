package chat

import "encoding/json"

// A Message is one turn of a conversation.
type Message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// A Request asks for one streamed reply.
type Request struct {
	Messages    []Message
	MaxTokens   int
	Temperature *float64 // nil leaves it to the server
	// Cold asks the server to reuse nothing of its prompt cache, where the
	// dialect has a way to.
	Cold bool
}

// A Dialect lists what a server accepts beyond the plainest request.
type Dialect struct {
	Usage               bool // stream_options.include_usage
	ContinuousUsage     bool // stream_options.continuous_usage_stats
	IgnoreEOS           bool
	LlamaCpp            bool // timings_per_token and cache_prompt
	MaxCompletionTokens bool // in place of max_tokens
	OmitsDone           bool // good streams end without [DONE]
}

// A Body is an encoded request. Any number of streams may share one.
type Body []byte

// Encode writes a request in the client's dialect.
func (c *Client) Encode(r Request) Body {
	fields := map[string]any{"model": c.Model, "messages": r.Messages, "stream": true}
	if c.Dialect.MaxCompletionTokens {
		fields["max_completion_tokens"] = r.MaxTokens
	} else {
		fields["max_tokens"] = r.MaxTokens
	}
	if r.Temperature != nil {
		fields["temperature"] = *r.Temperature
	}
	if c.Dialect.Usage {
		options := map[string]bool{"include_usage": true}
		if c.Dialect.ContinuousUsage {
			options["continuous_usage_stats"] = true
		}
		fields["stream_options"] = options
	}
	if c.Dialect.IgnoreEOS {
		fields["ignore_eos"] = true
	}
	if c.Dialect.LlamaCpp {
		fields["timings_per_token"] = true
		fields["cache_prompt"] = !r.Cold
	}
	body, _ := json.Marshal(fields) // Only a temperature that is not finite could fail.
	return body
}
