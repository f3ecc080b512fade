package engine

import (
	"cmp"
	"context"
	"net/url"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/runner/chat"
)

var llamaCpp = adapter{
	name:     LlamaCpp,
	dialect:  chat.Dialect{Usage: true, IgnoreEOS: true, LlamaCpp: true},
	describe: describeLlamaCpp,
	loads:    []loadQuery{llamaCppLoad, slotsLoad},
	tokenize: llamaCppTokenize,
}

// ofModel returns a route for the client's model. A router needs that, and must
// not load the model for a mere question; a plain server ignores it.
func ofModel(c *chat.Client, path string) string {
	return path + "?autoload=false&model=" + url.QueryEscape(c.Model)
}

func describeLlamaCpp(ctx context.Context, c *chat.Client, info *Info) bool {
	var props struct {
		Role      string `json:"role"`
		Build     string `json:"build_info"`
		ModelPath string `json:"model_path"`
		Slots     int    `json:"total_slots"`
		Settings  struct {
			Context int `json:"n_ctx"`
		} `json:"default_generation_settings"`
	}
	whole := wholeAnswer{fields: &props}
	if c.Get(ctx, "/props", &whole) != nil || props.Slots == 0 && props.Role != "router" {
		return false
	}
	info.Version, info.OnDemand = props.Build, props.Role == "router"
	if info.OnDemand {
		info.Reported = nil // A router's list describes a model only while it is loaded.
		if c.Get(ctx, ofModel(c, "/props"), &whole) != nil {
			return true // The model is not loaded yet.
		}
	}
	info.report("", whole.all)
	var slots []struct{ Speculative bool }
	if c.Get(ctx, ofModel(c, "/slots"), &slots) == nil && len(slots) > 0 {
		info.report("speculative", slots[0].Speculative)
	}
	info.Model = cmp.Or(props.ModelPath, info.Model)
	info.ContextLimit, info.RequestLimit = props.Settings.Context, props.Slots
	// Slots that share one pool each claim the whole of it, and nothing tells
	// them from slots with a pool each. The larger reading skips no cell that
	// fits; one that does not fit is found out by the server's own error.
	info.KVBudget, info.KVSource = props.Settings.Context*props.Slots, "slots × their context; less if they share one pool"
	return true
}

func llamaCppLoad(ctx context.Context, c *chat.Client) (Load, bool) {
	return scrape(ctx, c, ofModel(c, "/metrics")).load()
}

// slotsLoad uses a route that needs no --metrics. It cannot see the queue.
func slotsLoad(ctx context.Context, c *chat.Client) (Load, bool) {
	var slots []struct {
		Busy bool `json:"is_processing"`
	}
	err := c.Get(ctx, ofModel(c, "/slots"), &slots)
	var load Load
	for _, slot := range slots {
		load.Running += lists.OneIf(slot.Busy)
	}
	return load, err == nil && len(slots) > 0
}

func llamaCppTokenize(ctx context.Context, c *chat.Client, messages []chat.Message) int {
	var templated struct{ Prompt string }
	if c.Post(ctx, "/apply-template", map[string]any{"model": c.Model, "messages": messages}, &templated) != nil {
		return 0
	}
	var answer struct{ Tokens []int }
	if c.Post(ctx, "/tokenize", map[string]any{"model": c.Model, "content": templated.Prompt, "add_special": true}, &answer) != nil {
		return 0
	}
	return len(answer.Tokens)
}
