package simulator

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

// modelPath is a private path that no result may hold.
const modelPath = "/home/someone/models/Sim-7B"

// ServeHTTP answers the routes of the server's engine.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.setUp.Do(s.fillDefaults)
	if sent := r.Header.Get("Authorization"); s.Key != "" && sent != "Bearer "+s.Key {
		refuse(w, http.StatusUnauthorized, "wrong key: "+strings.TrimPrefix(sent, "Bearer "))
		return
	}
	var body request
	if r.Method == http.MethodPost && json.NewDecoder(r.Body).Decode(&body) != nil {
		refuse(w, http.StatusBadRequest, "not JSON")
		return
	}
	if s.Router && s.route(w, r, &body) {
		return
	}
	if r.Method == http.MethodPost && r.URL.Path == "/v1/chat/completions" {
		s.complete(r.Context(), w, &body)
	} else if answer := s.answer(r.URL.Path, &body); answer != "" {
		fmt.Fprint(w, answer)
	} else {
		http.NotFound(w, r)
	}
}

func (s *Server) answer(path string, body *request) string {
	running, waiting := s.Running()+s.OtherRequests, s.waiting.Load()
	switch s.Engine + " " + path {
	case "vllm /v1/models", "sglang /v1/models":
		return fmt.Sprintf(`{"data":[{"id":%q,"root":%q,"max_model_len":%d}]}`, Model, modelPath, s.ContextLimit)
	case s.Engine + " /v1/models":
		return fmt.Sprintf(`{"data":[{"id":%q}]}`, Model)
	case "vllm /version", "ollama /api/version":
		return fmt.Sprintf(`{"version":%q}`, Version)
	case "vllm /metrics":
		return fmt.Sprintf("vllm:num_requests_running{engine=\"0\"} %d\nvllm:num_requests_waiting{engine=\"0\"} %d\n", running, waiting) +
			s.vllmCache() + s.speculationCounters("vllm")
	case "vllm /tokenize", "sglang /v1/tokenize":
		return fmt.Sprintf(`{"count":%d}`, countTokens(body.text()))
	case "sglang /server_info":
		return s.sglangInfo()
	case "sglang /workers":
		if s.Workers > 0 {
			return `{"workers":[{}` + strings.Repeat(",{}", s.Workers-1) + "]}"
		}
	case "sglang /metrics":
		accepts := float64(s.latestAccepts.Load())
		return fmt.Sprintf("sglang:spec_accept_length %v\nsglang:spec_accept_rate %v\n", 1+accepts, accepts/Drafted)
	case "sglang /v1/loads":
		return fmt.Sprintf(`{"loads":[{"num_running_reqs":%d,"num_waiting_reqs":%d}]}`, running, waiting)
	case "sglang /abort_request":
		if cancel, ok := s.aborts.LoadAndDelete(body.ReplyID); ok {
			cancel.(context.CancelFunc)()
		}
		return "{}"
	case "llama.cpp /props":
		return fmt.Sprintf(`{"build_info":%q,"model_path":"%s.gguf","total_slots":%d,"default_generation_settings":{"n_ctx":%d}}`,
			Version, modelPath, s.Slots, s.ContextLimit)
	case "llama.cpp /metrics":
		return fmt.Sprintf("llamacpp:predicted_tokens_seconds inf\nllamacpp:requests_processing %d\nllamacpp:requests_deferred %d\n", running, waiting) +
			s.speculationCounters("llamacpp")
	case "llama.cpp /apply-template":
		return fmt.Sprintf(`{"prompt":%q}`, body.text())
	case "llama.cpp /tokenize":
		return `{"tokens":[1` + strings.Repeat(",1", countTokens(body.Content)-1) + "]}"
	case "ollama /api/ps":
		if s.Requests() == 0 {
			return `{"models":[]}`
		}
		return fmt.Sprintf(`{"models":[{"name":%q,"context_length":%d}]}`, Model, s.ContextLimit)
	}
	return ""
}

func refuse(w http.ResponseWriter, status int, message string) {
	w.WriteHeader(status)
	fmt.Fprintf(w, `{"error":{"message":%q}}`, message)
}

// request holds the fields of every route's body.
type request struct {
	Model         string
	Messages      []struct{ Content string }
	MaxTokens     int  `json:"max_tokens"`
	IgnoreEOS     bool `json:"ignore_eos"`
	Timings       bool `json:"timings_per_token"`
	StreamOptions struct {
		Usage      bool `json:"include_usage"`
		Continuous bool `json:"continuous_usage_stats"`
	} `json:"stream_options"`
	Content string
	ReplyID string `json:"rid"`
}

func (r *request) text() string {
	var text strings.Builder
	for _, message := range r.Messages {
		text.WriteString(message.Content)
	}
	return text.String()
}

// countTokens is a tokenizer that is not quite linear in the text's length.
func countTokens(text string) int {
	const template = 11
	return template + len(strings.Fields(text)) + strings.Count(text, "s")/2
}
