package chat

import (
	"cmp"
	"time"
)

// A Piece is a step of a reply that brought text or tokens.
type Piece struct {
	At      time.Time
	ReplyID string
	// Tokens is how far the server's running count rose. Where the reply is
	// not Counted it is 1, whatever the piece holds.
	Tokens             int
	Content, Reasoning string
	// Drafted is how many tokens were drafted since the piece before, and
	// Accepted how many of Tokens were drafts. Only llama.cpp tells.
	Drafted, Accepted int
}

// A Reply is what is known of one streamed answer. Counts that the server did
// not give are 0.
type Reply struct {
	Sent time.Time
	// First and Last are the times of the first and the latest piece, and
	// Finished that of the finish reason.
	First, Last, Finished time.Time
	Pieces                int
	// Counted is set when the pieces carry a running count of tokens. A count
	// that comes only with the end of a reply says nothing of when the tokens
	// were made, and is found in OutputTokens alone.
	Counted      bool
	OutputTokens int
	PromptTokens int
	CachedTokens int
	// ReportsCache is set when CachedTokens is the server's word, even if 0.
	ReportsCache bool

	// The sums of the pieces' Tokens, Drafted and Accepted.
	credited, drafted, accepted int

	events int
	finish string
}

// event is a chat completion chunk, with each engine's additions.
type event struct {
	ID      string `json:"id"`
	Object  string `json:"object"`
	Error   any    `json:"error"`
	Choices []struct {
		Delta struct {
			Content          string `json:"content"`
			Reasoning        string `json:"reasoning"`
			ReasoningContent string `json:"reasoning_content"`
		} `json:"delta"`
		FinishReason string `json:"finish_reason"`
	} `json:"choices"`
	Usage struct {
		PromptTokens     int `json:"prompt_tokens"`
		CompletionTokens int `json:"completion_tokens"`
		Details          struct {
			CachedTokens *int `json:"cached_tokens"`
		} `json:"prompt_tokens_details"`
	} `json:"usage"`
	Timings struct {
		CacheN     *int `json:"cache_n"`
		PromptN    int  `json:"prompt_n"` // leaves out the cached tokens
		PredictedN int  `json:"predicted_n"`
		Drafted    int  `json:"draft_n"`
		Accepted   int  `json:"draft_n_accepted"`
	} `json:"timings"`
}

// add takes in an event and returns the piece that it holds, if any.
func (r *Reply) add(e *event, at time.Time) (Piece, bool) {
	r.events++
	r.addPrompt(e)
	count := cmp.Or(e.Usage.CompletionTokens, e.Timings.PredictedN)
	if count > 0 {
		r.OutputTokens = count
	}
	if len(e.Choices) == 0 {
		return Piece{}, false
	}
	choice := &e.Choices[0]
	if choice.FinishReason != "" {
		r.finish, r.Finished = choice.FinishReason, at
	}
	piece := Piece{
		At: at, ReplyID: e.ID, Tokens: 1,
		Content: choice.Delta.Content, Reasoning: cmp.Or(choice.Delta.Reasoning, choice.Delta.ReasoningContent),
	}
	hasText := piece.Content != "" || piece.Reasoning != ""
	if r.Pieces == 0 && hasText {
		r.First, r.Counted = at, count > 0 && r.finish == ""
	}
	if r.Counted && count > 0 {
		piece.Tokens = max(0, count-r.credited)
	} else if !hasText {
		return Piece{}, false
	}
	if !hasText && piece.Tokens == 0 {
		return Piece{}, false
	}
	// Drafts are counted when they are checked, ahead of the chunks that bring them.
	piece.Drafted, piece.Accepted = max(0, e.Timings.Drafted-r.drafted), min(piece.Tokens, max(0, e.Timings.Accepted-r.accepted))
	r.Pieces++
	r.credited += piece.Tokens
	r.drafted += piece.Drafted
	r.accepted += piece.Accepted
	r.Last = at
	return piece, true
}

func (r *Reply) addPrompt(e *event) {
	if cached := cmp.Or(e.Usage.Details.CachedTokens, e.Timings.CacheN); cached != nil {
		r.CachedTokens, r.ReportsCache = *cached, true
	}
	if e.Usage.PromptTokens > 0 {
		r.PromptTokens = e.Usage.PromptTokens
	} else if e.Timings.CacheN != nil {
		r.PromptTokens = *e.Timings.CacheN + e.Timings.PromptN
	}
}
