package simulator

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// What every simulated server says of itself.
const (
	Model   = "bench"
	Version = "1.2.3"
	// Drafted is how many tokens a speculating server drafts a step.
	Drafted = 4
	// Reserved is the room that SGLang keeps for drafts: 4 branches of 5 steps.
	Reserved = 20
)

// A Server is a simulated engine. Set its fields before it serves.
type Server struct {
	Engine       string        // "vllm", "sglang", "llama.cpp", "ollama" or "generic"
	Rate         float64       // tokens a second in each stream; 100 by default
	PrefillRate  float64       // uncached prompt tokens a second; 10,000 by default
	Latency      time.Duration // before any first token
	ChunkTokens  int           // 1 by default
	DoubleEvery  int           // when set, every such chunk holds a token more
	Slots        int           // requests that run at once; 1,024 by default
	ContextLimit int           // 131,072 by default
	KVBudget     int           // as reported; 16 Mi by default
	Key          string        // required of clients when set
	Reasoning    bool          // the text is reasoning

	// Deployments. KVBudget and Slots are of the whole, whatever part is reported.
	Ranks        int  // SGLang's data parallelism: a prompt must fit one rank's share
	ContextSplit int  // decode context parallelism
	Workers      int  // when set, it is SGLang's gateway to so many
	OnlyBlocks   bool // vLLM reports one GPU's blocks, and no tokens
	Router       bool // llama-server's router mode, with its model not yet loaded

	// Accepts turns speculative decoding on. It returns how many of the [Drafted]
	// tokens are kept at each step of the reply to a prompt. Rate is then in steps.
	Accepts func(prompt string) int
	// OnlyCounters keeps llama.cpp's counts of drafts out of its streams.
	OnlyCounters bool

	// Faults and quirks.
	FinalUsageOnly bool          // as Ollama always has it
	NoUsage        bool          // not even at the end
	NoCache        bool          // every prompt is read anew, and the settings say so
	Strict         bool          // unknown fields of a request are refused
	Loop           bool          // the text repeats itself
	TruncateAt     int           // longer prompts are cut silently
	Linger         time.Duration // a closed stream keeps its slot for this long
	OtherRequests  int           // reported as running beside ours
	// Fault is called before each chunk with the number of the request and the
	// tokens sent in it. It may sleep. If it returns a text, that ends the stream.
	Fault func(request, sent int) string

	setUp            sync.Once
	slots            chan struct{}
	waiting, started atomic.Int64
	steps, accepted  atomic.Int64 // of speculation
	latestAccepts    atomic.Int64
	cache            sync.Map // prompts that were read
	aborts           sync.Map // reply id to context.CancelFunc
}

// Running returns how many requests hold a slot.
func (s *Server) Running() int {
	s.setUp.Do(s.fillDefaults)
	return len(s.slots)
}

// Requests returns how many completions were asked for.
func (s *Server) Requests() int { return int(s.started.Load()) }

func (s *Server) fillDefaults() {
	s.Rate, s.PrefillRate = cmp.Or(s.Rate, 100), cmp.Or(s.PrefillRate, 10_000)
	s.ChunkTokens, s.Slots = cmp.Or(s.ChunkTokens, 1), cmp.Or(s.Slots, 1024)
	s.ContextLimit, s.KVBudget = cmp.Or(s.ContextLimit, 128<<10), cmp.Or(s.KVBudget, 16<<20)
	s.Ranks, s.ContextSplit = cmp.Or(s.Ranks, 1), cmp.Or(s.ContextSplit, 1)
	s.slots = make(chan struct{}, s.Slots)
}

// InMemory serves until the test ends, and returns the dialer that reaches it.
func (s *Server) InMemory(tb testing.TB) func(ctx context.Context, network, address string) (net.Conn, error) {
	l := &pipeListener{conns: make(chan net.Conn), closed: make(chan struct{})}
	var handlers sync.WaitGroup
	server := &http.Server{ReadHeaderTimeout: time.Minute, Handler: s, ConnState: func(_ net.Conn, state http.ConnState) {
		switch state {
		case http.StateNew:
			handlers.Add(1)
		case http.StateClosed:
			handlers.Done()
		default:
		}
	}}
	go func() { _ = server.Serve(l) }()
	tb.Cleanup(func() {
		_ = server.Close()
		handlers.Wait()
	})
	return l.dial
}

type pipeListener struct {
	conns  chan net.Conn
	closed chan struct{}
}

func (l *pipeListener) dial(context.Context, string, string) (net.Conn, error) {
	client, server := net.Pipe()
	select {
	case l.conns <- server:
		return client, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *pipeListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *pipeListener) Close() error {
	close(l.closed)
	return nil
}

func (l *pipeListener) Addr() net.Addr { return &net.TCPAddr{} }
