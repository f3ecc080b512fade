package simulator

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
)

// rankTokens is the KV cache of one rank of one worker.
func (s *Server) rankTokens() int { return s.KVBudget / s.Ranks / max(1, s.Workers) }

func (s *Server) promptLimit() int { return min(s.ContextLimit, s.rankTokens()) - 6 }

// sglangInfo describes one worker, as a gateway passes the question on.
func (s *Server) sglangInfo() string {
	rank := map[string]int{"effective_max_running_requests_per_dp": s.Slots / s.Ranks / max(1, s.Workers)}
	info := map[string]any{
		"version": Version, "model_path": modelPath, "api_key": s.Key, "disable_radix_cache": s.NoCache,
		"max_total_num_tokens": s.rankTokens() / s.ContextSplit, "max_req_input_len": s.promptLimit(),
		"dp_size": s.Ranks, "dcp_size": s.ContextSplit, "internal_states": slices.Repeat([]any{rank}, s.Ranks),
		"speculative_algorithm": nil, "speculative_eagle_topk": 4, "speculative_num_steps": Reserved / 4, "speculative_num_draft_tokens": Drafted,
	}
	if s.Accepts != nil {
		info["speculative_algorithm"] = "EAGLE3"
	}
	text, _ := json.Marshal(info) // Texts and numbers always encode.
	return string(text)
}

func (s *Server) vllmCache() string {
	size, caching := fmt.Sprintf(`kv_cache_size_tokens="%d"`, s.KVBudget), "True"
	if s.OnlyBlocks {
		size = fmt.Sprintf(`num_gpu_blocks="%d",block_size="16"`, s.KVBudget/s.ContextSplit/16)
	}
	if s.NoCache {
		caching = "False"
	}
	return fmt.Sprintf("vllm:cache_config_info{engine=\"0\",enable_prefix_caching=%q,%s} 1\n", caching, size)
}

func (s *Server) speculationCounters(prefix string) string {
	steps := s.steps.Load()
	return fmt.Sprintf("%[1]s:spec_decode_num_drafts_total %[2]d\n%[1]s:spec_decode_num_draft_tokens_total %[3]d\n"+
		"%[1]s:spec_decode_num_accepted_tokens_total %[4]d\n", prefix, steps, steps*Drafted, s.accepted.Load())
}

// route answers as llama-server's router does, unless it would pass the request on.
func (s *Server) route(w http.ResponseWriter, r *http.Request, body *request) (answered bool) {
	named := body.Model == Model || r.URL.Query().Get("model") == Model
	switch {
	case r.URL.Path == "/v1/models", named && (s.Requests() > 0 || r.Method == http.MethodPost):
		return false
	case named:
		refuse(w, http.StatusBadRequest, "model is not loaded")
	case r.URL.Path == "/props":
		fmt.Fprintf(w, `{"role":"router","model_path":"none","build_info":%q,"default_generation_settings":{"n_ctx":0}}`, Version)
	default:
		refuse(w, http.StatusBadRequest, "model name is missing from the request")
	}
	return true
}
