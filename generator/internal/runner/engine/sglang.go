package engine

import (
	"cmp"
	"context"
	"strings"

	"benchsite/generator/internal/runner/chat"
)

var sglang = adapter{
	name:     SGLang,
	dialect:  chat.Dialect{Usage: true, ContinuousUsage: true, IgnoreEOS: true},
	describe: describeSGLang,
	loads:    []loadQuery{sglangLoad, metricsLoad},
	tokenize: countAt("/v1/tokenize"),
	abort: func(ctx context.Context, c *chat.Client, replyID string) {
		// Should this fail, the wait for an idle server still follows.
		_ = c.Post(ctx, "/abort_request", map[string]string{"rid": replyID}, nil)
	},
}

type sglangInfo struct {
	Version       string `json:"version"`
	ModelPath     string `json:"model_path"`
	Quantization  string `json:"quantization"`
	ContextLength int    `json:"context_length"`
	RankTokens    int    `json:"max_total_num_tokens"`
	MaxRunning    int    `json:"max_running_requests"`
	PromptLimit   int    `json:"max_req_input_len"`
	DataParallel  int    `json:"dp_size"`
	ContextSplit  int    `json:"dcp_size"` // decode context parallelism
	CacheOff      bool   `json:"disable_radix_cache"`
	Speculation   string `json:"speculative_algorithm"`
	DraftBranches int    `json:"speculative_eagle_topk"`
	DraftSteps    int    `json:"speculative_num_steps"`
	DraftTokens   int    `json:"speculative_num_draft_tokens"`
	Ranks         []struct {
		MaxRunning int `json:"effective_max_running_requests_per_dp"`
		Memory     struct {
			Tokens int `json:"token_capacity"`
		} `json:"memory_usage"`
	} `json:"internal_states"`
}

func describeSGLang(ctx context.Context, c *chat.Client, info *Info) bool {
	for _, path := range []string{"/server_info", "/get_server_info"} {
		// vLLM in development mode answers here too, without a token count.
		var answer sglangInfo
		whole := wholeAnswer{fields: &answer}
		if c.Get(ctx, path, &whole) == nil && answer.RankTokens > 0 {
			answer.describe(info)
			// A gateway forwards that question to just one of its workers.
			var gateway struct{ Workers []struct{} }
			info.Gateway = c.Get(ctx, "/workers", &gateway) == nil && gateway.Workers != nil
			if !info.Gateway {
				answer.describeCapacity(info)
				info.report("", whole.all)
			}
			return true
		}
	}
	return false
}

func (s *sglangInfo) describe(info *Info) {
	info.Version, info.Quantization = s.Version, s.Quantization
	info.Model = cmp.Or(s.ModelPath, info.Model)
	info.ContextLimit = cmp.Or(info.ContextLimit, s.ContextLength)
	info.CacheOff = s.CacheOff
	// Only EAGLE and its kin reserve room. They go by many names, and a few
	// tokens left unused do no harm to the others.
	info.Speculates = s.Speculation != "" && !strings.EqualFold(s.Speculation, "none")
	if info.Speculates {
		info.Reserved = max(s.DraftBranches*s.DraftSteps, s.DraftTokens)
	}
}

func (s *sglangInfo) describeCapacity(info *Info) {
	var tokens, requests int
	for _, rank := range s.Ranks {
		tokens += rank.Memory.Tokens
		requests += rank.MaxRunning
	}
	if requests == 0 && s.DataParallel <= 1 {
		requests = s.MaxRunning // With more ranks, the flag may or may not be divided among them.
	}
	tokens = cmp.Or(tokens, s.RankTokens*max(1, s.DataParallel))
	info.RequestLimit, info.PromptLimit = requests, s.PromptLimit
	info.KVBudget, info.KVSource = tokens*max(1, s.ContextSplit), "reported by the server"
}

// sglangLoad uses a route that needs no --enable-metrics.
func sglangLoad(ctx context.Context, c *chat.Client) (Load, bool) {
	var answer struct {
		Loads []struct {
			Running int `json:"num_running_reqs"`
			Waiting int `json:"num_waiting_reqs"`
		}
	}
	err := c.Get(ctx, "/v1/loads?include=core", &answer)
	var load Load
	for _, rank := range answer.Loads {
		load.Running += rank.Running
		load.Waiting += rank.Waiting
	}
	return load, err == nil && len(answer.Loads) > 0
}
