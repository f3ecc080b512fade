package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"benchsite/generator/internal/runner/chat"
)

// The names of the engines.
const (
	VLLM     = "vllm"
	SGLang   = "sglang"
	LlamaCpp = "llama.cpp"
	Ollama   = "ollama"
	Generic  = "generic"
)

// Info describes a server. What is unknown is empty or 0.
type Info struct {
	Engine       string
	Version      string
	Served       string // the name that requests ask for
	Model        string // the repository or path behind that name
	Quantization string
	ContextLimit int    // tokens in one request
	RequestLimit int    // requests running at once
	KVBudget     int    // tokens in all requests
	KVSource     string // where KVBudget comes from
	// KVPerGPU is set when KVBudget leaves out decode context parallelism, so
	// that a server on several GPUs may hold a multiple of it.
	KVPerGPU bool
	// PromptLimit is the shortest prompt that is refused whatever the context
	// limit, as it would not fit the cache of one data-parallel rank.
	PromptLimit int
	Reserved    int  // tokens of a request's context that are kept for drafts
	Speculates  bool // by the server's settings, which not every engine shows
	CacheOff    bool // every prompt is read anew
	Gateway     bool // it passes requests on to workers, whose limits are unknown
	OnDemand    bool // the model is loaded by its first request, and described only then
	// Reported is all that the server says of its configuration and that a restart leaves alike.
	Reported map[string]string
}

// A Server is a detected engine and the client that speaks its dialect.
type Server struct {
	Info
	Client *chat.Client

	adapter adapter
	stated  Info
}

// An adapter holds what is particular to one engine. Only name and dialect
// are always set.
type adapter struct {
	name    string
	dialect chat.Dialect
	// describe adds to info, and reports whether the server is this engine.
	describe func(ctx context.Context, c *chat.Client, info *Info) bool
	// loads are the ways to ask how busy the server is, best first.
	loads    []loadQuery
	tokenize func(context.Context, *chat.Client, []chat.Message) int
	abort    func(ctx context.Context, c *chat.Client, replyID string)
}

type loadQuery func(context.Context, *chat.Client) (Load, bool)

// adapters is in the order of detection. vLLM's mark is the least distinct.
var adapters = []adapter{sglang, llamaCpp, ollama, vllm, generic}

var generic = adapter{
	name:     Generic,
	dialect:  chat.Dialect{Usage: true, ContinuousUsage: true, IgnoreEOS: true},
	describe: func(context.Context, *chat.Client, *Info) bool { return true },
	// A proxy may pass on nothing of an engine but its metrics.
	loads: []loadQuery{metricsLoad},
}

// Names lists the engines that can be told apart.
func Names() []string { return []string{VLLM, SGLang, LlamaCpp, Ollama, Generic} }

// Detect asks a server what it is, without making it generate. The fields set
// in stated are taken as they are.
func Detect(ctx context.Context, client *chat.Client, stated Info) (*Server, error) {
	listed, err := listedModel(ctx, client, stated.Served)
	if err != nil {
		return nil, err
	}
	client.Model = listed.Served
	s := &Server{Client: client, stated: stated}
	for _, a := range adapters {
		if stated.Engine != "" && stated.Engine != a.name {
			continue
		}
		if info := listed; a.describe(ctx, client, &info) || stated.Engine != "" {
			s.adapter, client.Dialect = a, a.dialect
			s.adopt(info)
			return s, ctx.Err()
		}
	}
	return nil, fmt.Errorf("unknown engine %q; use one of %s", stated.Engine, strings.Join(Names(), ", "))
}

// adopt takes what was found, where nothing was stated.
func (s *Server) adopt(found Info) {
	s.Info = found
	s.Engine, s.Version = s.adapter.name, cmp.Or(s.stated.Version, s.Client.Clean(found.Version))
	s.Served, s.Model = s.Client.Clean(s.Client.Model), s.Client.Clean(found.Model)
	s.Quantization = s.Client.Clean(found.Quantization)
	s.ContextLimit = cmp.Or(s.stated.ContextLimit, found.ContextLimit)
	s.RequestLimit = cmp.Or(s.stated.RequestLimit, found.RequestLimit)
	if s.stated.KVBudget > 0 {
		s.KVBudget, s.KVSource, s.KVPerGPU = s.stated.KVBudget, "stated", false
	}
}

// listedModel picks the model to measure from the server's list.
func listedModel(ctx context.Context, c *chat.Client, wanted string) (Info, error) {
	var list struct {
		Data []struct {
			ID, Root    string
			MaxModelLen int `json:"max_model_len"`
			Meta        any // llama.cpp's sizes of the model
		}
	}
	err := c.Get(ctx, c.API("/models"), &list)
	if errors.Is(err, chat.ErrUnreachable) {
		return Info{}, err
	}
	if Refused(err) || err != nil && wanted == "" {
		return Info{}, fmt.Errorf("listing the models: %w", err)
	}
	var listed []Info
	var names, roots []string
	for _, m := range list.Data {
		info := Info{Served: cmp.Or(wanted, m.ID), Model: m.Root, ContextLimit: m.MaxModelLen}
		info.report("meta", m.Meta)
		if m.ID == wanted || m.ID == wanted+":latest" {
			return info, nil
		}
		listed, names, roots = append(listed, info), append(names, c.Clean(m.ID)), append(roots, cmp.Or(m.Root, m.ID))
	}
	switch {
	case wanted != "":
		return Info{Served: wanted}, nil // Some servers take names that they do not list.
	case len(names) == 0:
		return Info{}, errors.New("the server lists no model; load one, or name it with --model")
	case len(slices.Compact(roots)) > 1:
		return Info{}, fmt.Errorf("the server has %d models (%s); choose one with --model",
			len(names), strings.Join(names[:min(len(names), 12)], ", "))
	}
	return listed[0], nil
}

// Refused reports whether err says that the API key is missing or wrong.
func Refused(err error) bool {
	return chat.Status(err) == http.StatusUnauthorized || chat.Status(err) == http.StatusForbidden
}

// CheckKey finds out, without making the server generate, whether it wants
// another key. llama-server lists its models to anyone.
func (s *Server) CheckKey(ctx context.Context) error {
	// A key is checked before the method. Some gateways forbid a wrong method, so a 403 says nothing.
	if _, err := s.Client.Text(ctx, s.Client.API("/chat/completions")); chat.Status(err) == http.StatusUnauthorized {
		return err
	}
	return ctx.Err()
}

// Healthy returns nil once the server has loaded its model.
func Healthy(ctx context.Context, c *chat.Client) error {
	for _, path := range []string{c.API("/models"), "/health"} {
		// A server that lacks a route, or guards it, is up all the same.
		_, err := c.Text(ctx, path)
		if status := chat.Status(err); status == 0 && err != nil || status >= http.StatusInternalServerError {
			return err
		}
	}
	return nil
}

// Greet asks for a first few tokens. That proves that the server works, finds
// the richest dialect that it accepts, and loads a model that is served on
// demand, whose limits are known only then.
func (s *Server) Greet(ctx context.Context) error {
	err := s.findDialect(ctx)
	if err == nil && s.OnDemand {
		info := s.Info
		s.adapter.describe(ctx, s.Client, &info)
		s.adopt(info)
	}
	return err
}

func (s *Server) findDialect(ctx context.Context) error {
	hello := chat.Request{Messages: []chat.Message{{Role: "user", Content: "Count to ten."}}, MaxTokens: 8}
	var first error
	for _, dialect := range []chat.Dialect{s.adapter.dialect, {Usage: true}, {Usage: true, MaxCompletionTokens: true}, {}} {
		s.Client.Dialect = dialect
		_, err := s.Client.Stream(ctx, s.Client.Encode(hello), nil)
		if errors.Is(err, chat.ErrNoDone) && s.Engine == Generic {
			s.Client.Dialect.OmitsDone = true
			return nil
		}
		if status := chat.Status(err); status != http.StatusBadRequest && status != http.StatusUnprocessableEntity {
			return err
		}
		first = cmp.Or(first, err)
	}
	return first
}

// Tokenize returns the length of a prompt by the server's tokenizer, or 0 when
// the server offers none.
func (s *Server) Tokenize(ctx context.Context, messages []chat.Message) int {
	if s.adapter.tokenize == nil {
		return 0
	}
	return s.adapter.tokenize(ctx, s.Client, messages)
}

// Abort stops a reply on an engine that would go on with it after the client
// has left. It must be called while the stream is open.
func (s *Server) Abort(ctx context.Context, replyID string) {
	if s.adapter.abort != nil && replyID != "" {
		s.adapter.abort(ctx, s.Client, replyID)
	}
}
