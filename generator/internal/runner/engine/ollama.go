package engine

import (
	"context"

	"benchsite/generator/internal/runner/chat"
)

var ollama = adapter{name: Ollama, dialect: chat.Dialect{Usage: true}, describe: describeOllama}

func describeOllama(ctx context.Context, c *chat.Client, info *Info) bool {
	var answer struct{ Version string }
	var loaded struct {
		Models []struct {
			Name    string
			Context int `json:"context_length"`
			Details struct {
				Quantization string `json:"quantization_level"`
			}
		}
	}
	if c.Get(ctx, "/api/version", &answer) != nil || answer.Version == "" || c.Get(ctx, "/api/ps", &loaded) != nil {
		return false
	}
	info.Version, info.OnDemand = answer.Version, true
	for _, m := range loaded.Models {
		if m.Name == c.Model || m.Name == c.Model+":latest" {
			info.ContextLimit, info.Quantization = m.Context, m.Details.Quantization
		}
	}
	return true
}
