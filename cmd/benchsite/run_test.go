package main

import (
	"net"
	"net/http/httptest"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"benchsite/internal/needs"
	"benchsite/internal/simulator"
	"benchsite/internal/tinymodel"
)

func TestRunScripts(t *testing.T) {
	t.Parallel()
	runScripts(t, "testdata/run", func(env *testscript.Env) error {
		server := httptest.NewServer(&simulator.Server{Engine: "vllm", Rate: 500, KVBudget: 8192})
		env.Defer(server.Close)
		env.Setenv("URL", server.URL)
		return nil
	})
}

// TestLlamaServerScripts measures the real engine, on a model at $WORK/tiny.gguf.
func TestLlamaServerScripts(t *testing.T) {
	t.Parallel()
	needs.Program(t, "install conda-forge's llama.cpp", "llama-server")
	needs.Program(t, "the scripts need a Unix shell", "sh")
	runScripts(t, "testdata/llama", func(env *testscript.Env) error {
		return tinymodel.Write(filepath.Join(env.WorkDir, "tiny.gguf"))
	})
}

// TestOllamaScripts does the same with Ollama. $PORT is free.
func TestOllamaScripts(t *testing.T) {
	t.Parallel()
	needs.Program(t, "install conda-forge's ollama", "ollama")
	needs.Program(t, "the scripts need a Unix shell", "sh")
	runScripts(t, "testdata/ollama", func(env *testscript.Env) error {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return err
		}
		defer listener.Close()
		env.Setenv("PORT", strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
		return tinymodel.Write(filepath.Join(env.WorkDir, "tiny.gguf"))
	})
}
