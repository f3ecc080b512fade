package engine

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"benchsite/generator/internal/runner/chat"
	"benchsite/internal/simulator"
)

// routes is a server that knows one answer for each path.
type routes map[string]string

func (r routes) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	answer := r[request.URL.Path]
	if request.URL.Path == "/v1/models" {
		answer = cmp.Or(answer, `{"data":[{"id":"m","max_model_len":1000}]}`)
	}
	if answer == "" {
		w.WriteHeader(http.StatusNotFound)
	}
	fmt.Fprint(w, answer)
}

func detect(t *testing.T, handler http.Handler, stated Info) (*Server, error) {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	client, err := chat.New(server.URL, "", nil)
	if err != nil {
		t.Fatal(err)
	}
	return Detect(t.Context(), client, stated)
}

func vllmWith(labels ...string) routes {
	const series = "vllm:cache_config_info{"
	page := "# TYPE broken\n" + series + strings.Join(labels, "} 1.0\n"+series) + "} 1.0\n"
	return routes{"/version": `{"version":"0.9"}`, "/metrics": page, "/server_info": `{"vllm_config":{}}`}
}

func TestDetect(t *testing.T) {
	const two = `{"data":[{"id":"a:latest"},{"id":"b"}]}`
	sim := func(name string) http.Handler {
		return &simulator.Server{Engine: name, ContextLimit: 1000, KVBudget: 5000, Slots: 3}
	}
	tests := []struct {
		name   string
		server http.Handler
		stated Info
		want   string // engine, version, served name, context limit, request limit, KV budget
	}{
		{"vLLM", sim(VLLM), Info{}, "vllm 1.2.3 bench 1000 0 5000"},
		{"SGLang", sim(SGLang), Info{}, "sglang 1.2.3 bench 1000 3 5000"},
		{"llama.cpp", sim(LlamaCpp), Info{}, "llama.cpp 1.2.3 bench 1000 3 3000"},
		{"Ollama before it loads", sim(Ollama), Info{}, "ollama 1.2.3 bench 0 0 0"},
		{"generic", sim(Generic), Info{}, "generic  bench 0 0 0"},
		{"overrides", sim(VLLM), Info{Engine: SGLang, Version: "9", Served: "x", ContextLimit: 1, RequestLimit: 2, KVBudget: 3}, "sglang 9 x 1 2 3"},
		{"another server's /version", routes{"/v1/models": two, "/version": `{"version":"2"}`}, Info{Served: "a"}, "generic  a 0 0 0"},
		{"stated tokens add up", vllmWith(`engine="0",kv_cache_size_tokens="3000",num_gpu_blocks="9",block_size="999"`, `kv_cache_size_tokens="3000",engine="1"`), Info{}, "vllm 0.9 m 1000 0 6000"},
		{"blocks do not", vllmWith(`engine="0",kv_cache_size_tokens="None",num_gpu_blocks="100",block_size="16"`, `engine="1",num_gpu_blocks="100",block_size="16"`), Info{}, "vllm 0.9 m 1000 0 1600"},
		{"hybrid blocks", vllmWith(`num_gpu_blocks="100",block_size="16",mamba_block_size="528"`), Info{}, "vllm 0.9 m 1000 0 0"},
		{"blocks under one request", vllmWith(`num_gpu_blocks="100",block_size="4"`), Info{}, "vllm 0.9 m 1000 0 0"},
		{"SGLang ranks", routes{"/get_server_info": `{"version":"0.5","context_length":null,"max_total_num_tokens":10,"max_running_requests":99,"internal_states":[` +
			`{"effective_max_running_requests_per_dp":4,"memory_usage":{"token_capacity":10}},{"effective_max_running_requests_per_dp":4,"memory_usage":{"token_capacity":11}}]}`}, Info{}, "sglang 0.5 m 1000 8 21"},
		{"aliases of one model", routes{"/v1/models": `{"data":[{"id":"a","root":"r"},{"id":"b","root":"r"}]}`}, Info{}, "generic  a 0 0 0"},
		{"two models", routes{"/v1/models": two}, Info{}, "the server has 2 models (a:latest, b); choose one with --model"},
		{"no model", routes{"/v1/models": `{"data":null}`}, Info{}, "the server lists no model"},
		{"a web page", routes{"/v1/models": `<html>`}, Info{}, "listing the models: the answer to /v1/models is not the JSON expected"},
	}
	for _, tt := range tests {
		s, err := detect(t, tt.server, tt.stated)
		got := fmt.Sprintln(err)
		if err == nil {
			got = fmt.Sprintln(s.Engine, s.Version, s.Served, s.ContextLimit, s.RequestLimit, s.KVBudget)
		}
		if !strings.HasPrefix(got, tt.want) || err == nil && got != tt.want+"\n" {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}

func TestGreetingLoadsOllamasModel(t *testing.T) {
	s, err := detect(t, &simulator.Server{Engine: Ollama, ContextLimit: 4096}, Info{})
	if err != nil {
		t.Fatal(err)
	}
	if err := s.Greet(t.Context()); err != nil || s.ContextLimit != 4096 {
		t.Errorf("context limit %d, %v", s.ContextLimit, err)
	}
}

func TestLoadAddsEnginesAndNotTheirRanks(t *testing.T) {
	s, err := detect(t, routes{"/metrics": `sglang:num_running_reqs{tp_rank="0",dp_rank="0"} 3.0
sglang:num_running_reqs{dp_rank="0",tp_rank="1"} 3.0
sglang:num_running_reqs{dp_rank="1",tp_rank="0"} 4.0
sglang:num_running_reqs_offline_batch 50
sglang:num_queue_reqs 1e1
`}, Info{})
	if err != nil {
		t.Fatal(err)
	}
	if load, ok := s.Load(t.Context()); !ok || load != (Load{Running: 7, Waiting: 10}) {
		t.Errorf("got %+v, %t", load, ok)
	}
}

func TestSpeculationOverAWindow(t *testing.T) {
	before := Speculation{Steps: 10, Drafted: 30, Accepted: 1}
	length, rate := Speculation{Steps: 110, Drafted: 330, Accepted: 151}.Since(before).Acceptance()
	if length.Or(0) != 2.5 || rate.Or(0) != 0.5 {
		t.Errorf("length %v, rate %v", length, rate)
	}
	if length, rate := before.Since(before).Acceptance(); length.Known() || rate.Known() {
		t.Error("there are figures without speculation")
	}
}
