package runner

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"benchsite/generator/internal/input/config"
	"benchsite/internal/simulator"
)

// dryRun shows the plan for a server on loopback.
func dryRun(t *testing.T, server http.HandlerFunc, keyVariable string) error {
	t.Helper()
	listening := httptest.NewServer(server)
	defer listening.Close()
	return Run(t.Context(), Options{
		Benchmark: config.Benchmark{URL: listening.URL, APIKeyEnv: keyVariable, NoHardware: true},
		DryRun:    true, Out: io.Discard, Progress: io.Discard,
	})
}

func TestOpenAIKeyIsSentOnlyWhenNamed(t *testing.T) {
	const key, cure = "plain0words", "even OPENAI_API_KEY is sent only when named"
	t.Setenv("BENCHSITE_API_KEY", "")
	t.Setenv("OPENAI_API_KEY", key)
	inLab(t, &simulator.Server{Engine: "vllm", Key: key}, func(l *lab) {
		l.mustFail(cure)
		l.DryRun = true
		l.mustFail(cure)
		l.DryRun, l.APIKeyEnv = false, "OPENAI_API_KEY"
		l.mustRun()
	})

	sim := &simulator.Server{Engine: "llama.cpp", Key: key}
	listsToAnyone := func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/v1/models" {
			r.Header.Set("Authorization", "Bearer "+key)
		}
		sim.ServeHTTP(w, r)
	}
	if err := dryRun(t, listsToAnyone, ""); err == nil || !strings.Contains(err.Error(), cure) {
		t.Errorf("without a name: %v", err)
	}
	if err := dryRun(t, listsToAnyone, "OPENAI_API_KEY"); err != nil || sim.Requests() > 0 {
		t.Errorf("with the name: %v, after %d completions", err, sim.Requests())
	}
}

func TestKeyFollowsNoRedirect(t *testing.T) {
	t.Setenv("BENCHSITE_API_KEY", "plain0words")
	var reached atomic.Bool
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached.Store(true) }))
	defer elsewhere.Close()
	for _, status := range []int{301, 302, 303, 307, 308} {
		err := dryRun(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, elsewhere.URL+r.URL.Path, status) }, "")
		if err == nil || !strings.Contains(err.Error(), "check the URL") || reached.Load() {
			t.Errorf("status %d: %v; the other server was reached: %v", status, err, reached.Load())
		}
	}
}

func TestSweptSecretThatTheServerRepeatsIsNotSaved(t *testing.T) {
	const secret = "Zq7wX2kd9"
	sim := &simulator.Server{Engine: "vllm", Fault: func(_, sent int) string {
		return when(sent == 300, `data: {"error":"`+secret+` has expired"}`+"\n\n")
	}}
	inLab(t, sim, func(l *lab) {
		l.Model, l.Sweep = "sim@{token}", map[string][]string{"token": {secret}}
		l.Benchmark = l.Runs()[0]
		l.Options.Name = "a"
		l.mustRun()
		if all := l.read(resultName) + l.read(metadataName) + l.printed.String(); strings.Contains(all, secret) || !strings.Contains(all, "REDACTED has expired") {
			l.Errorf("the secret is not masked in\n%s", all)
		}
	})
}
