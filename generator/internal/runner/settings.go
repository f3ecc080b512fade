package runner

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/runner/engine"
	"benchsite/generator/internal/runner/measure"
)

func fillDefaults(b *config.Benchmark) {
	if b.Prompts == nil {
		b.Prompts = []string{defaultKind}
	}
	b.URL = cmp.Or(b.URL, "http://127.0.0.1:"+config.PortPlaceholder)
	b.Duration = cmp.Or(b.Duration, 30*time.Second)
	b.MaxTokens = cmp.Or(b.MaxTokens, 8<<10)
	b.Repeats = cmp.Or(b.Repeats, 1)
	b.Timeout = cmp.Or(b.Timeout, 10*time.Minute)
	b.StartTimeout = cmp.Or(b.StartTimeout, 20*time.Minute)
}

func (s *session) dir() string { return filepath.Join(s.Results, s.Name) }

func (s *session) settings() measure.Settings {
	return measure.Settings{
		Duration: s.Duration, MaxTokens: int(s.MaxTokens), Distinct: s.DistinctPrompts,
		Temperature: s.Temperature, Timeout: s.Timeout,
	}
}

// stated returns what the user says of the server.
func (s *session) stated() engine.Info {
	return engine.Info{
		Engine: s.Engine, Version: s.EngineVersion, Served: s.Model,
		ContextLimit: int(s.ContextLimit), RequestLimit: s.RequestLimit,
		KVBudget: int(s.KVBudget), KVSource: "stated",
	}
}

// info returns the best that is known of the server.
func (s *session) info() engine.Info {
	if s.server == nil {
		return s.stated()
	}
	return s.server.Info
}

// An apiKey is a secret and the variable that it came from.
type apiKey struct{ variable, value string }

// ownKeyVariable is the only one that is read unasked. Any other, such as
// OPENAI_API_KEY, was set for another service than the one at the URL.
const ownKeyVariable = "BENCHSITE_API_KEY"

// findKey reads the named variable or, with no name, [ownKeyVariable].
func findKey(variable string) (apiKey, error) {
	name := cmp.Or(variable, ownKeyVariable)
	if value := strings.TrimSpace(os.Getenv(name)); value != "" {
		return apiKey{name, value}, nil
	}
	if variable != "" {
		// The name is left out, in case it is the key itself.
		return apiKey{}, errors.New("the variable named for the API key is not set; export it, and give its name, not its value")
	}
	return apiKey{}, nil
}
