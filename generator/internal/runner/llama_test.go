package runner

import (
	"bytes"
	"context"
	"net"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/runner/chat"
	"benchsite/generator/internal/runner/engine"
	"benchsite/internal/needs"
	"benchsite/internal/tinymodel"
)

// llamaLab is a lab on the real clock, for three short decode cells.
func llamaLab(t *testing.T) *lab {
	t.Helper()
	needs.Program(t, "install conda-forge's llama.cpp", "llama-server")
	l := &lab{T: t}
	l.Options = Options{Site: t.TempDir(), Version: "1.0", Out: &l.printed, Progress: &l.printed}
	l.Results = filepath.Join(l.Site, "results")
	l.Benchmark = config.Benchmark{
		Name: "a", Contexts: []config.Tokens{0}, Concurrency: []int{1, 2, 3},
		Duration: 400 * time.Millisecond, MaxTokens: 777, NoHardware: true,
	}
	if err := tinymodel.Write(filepath.Join(l.Site, "tiny.gguf")); err != nil {
		t.Fatal(err)
	}
	return l
}

// serve starts llama-server and points the lab at it.
func (l *lab) serve(flags ...string) (kill func()) {
	l.Helper()
	port, err := freePort()
	if err != nil {
		l.Fatal(err)
	}
	server := exec.Command("llama-server", append(strings.Fields("-m tiny.gguf -c 6144 -np 3 -t 1 --offline --no-ui --host 127.0.0.1 --port "+port), flags...)...)
	server.Dir, l.URL = l.Site, "http://127.0.0.1:"+port
	if err := server.Start(); err != nil {
		l.Fatal(err)
	}
	kill = sync.OnceFunc(func() { _, _ = server.Process.Kill(), server.Wait() })
	l.Cleanup(kill)
	client, err := chat.New(l.URL, "", nil)
	if err != nil {
		l.Fatal(err)
	}
	for start := time.Now(); engine.Healthy(l.Context(), client) != nil; time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			l.Fatal("llama-server did not start")
		}
	}
	return kill
}

// resumeAtAnySpeed gives the saved cells a scatter that no machine can miss.
func (l *lab) resumeAtAnySpeed() {
	l.rewrite(func(r *run.Run) {
		for i, cell := range r.Measurements {
			if cell.Status.HasNumbers() {
				slow, fast := cell, cell
				slow.TotalTPS, fast.TotalTPS = run.Of(0.001), run.Of(1e9)
				r.Measurements[i].Repeats = []run.Measurement{slow, fast}
			}
		}
	})
	l.Mode, l.Dial, l.Contexts, l.Concurrency = Resume, nil, nil, nil
}

// A tripwire calls trip when the answer to a full-length request begins.
type tripwire struct {
	net.Conn
	armed chan struct{}
	trip  func()
}

func (c *tripwire) Write(data []byte) (int, error) {
	if bytes.Contains(data, []byte(`"max_tokens":777`)) {
		close(c.armed)
	}
	return c.Conn.Write(data)
}

func (c *tripwire) Read(data []byte) (int, error) {
	n, err := c.Conn.Read(data)
	select {
	case <-c.armed:
		c.trip()
	default:
	}
	return n, err
}

func TestLlamaServerKilledInACell(t *testing.T) {
	for fatal, name := range []string{"first", "middle", "last"} {
		t.Run(name, func(t *testing.T) {
			l := llamaLab(t)
			kill := l.serve()
			l.Dial = func(ctx context.Context, network, address string) (net.Conn, error) {
				conn, err := new(net.Dialer).DialContext(ctx, network, address)
				if f, _ := openFolder(l.path("")); err == nil && f.saved != nil && (fatal == 0 || f.cells()[fatal-1].Status != run.NotRun) {
					conn = &tripwire{conn, make(chan struct{}), kill}
				}
				return conn, err
			}
			l.mustFail("the server went down during")
			for i, cell := range l.saved().Measurements {
				if cell.TotalTPS.Known() != (i < fatal) || (cell.Status == run.Error) != (i == fatal) {
					t.Errorf("cell %d is %s: %s", i, cell.Status, cell.Reason)
				}
			}

			l.serve()
			l.resumeAtAnySpeed()
			l.mustRun()
			for i, cell := range l.saved().Measurements {
				if !cell.Status.HasNumbers() {
					t.Errorf("after resuming, cell %d is %s: %s", i, cell.Status, cell.Reason)
				}
			}
			l.expectSittings(when(fatal > 0, "2"))
		})
	}
}

func TestLlamaServerOnAnotherConfiguration(t *testing.T) {
	l := llamaLab(t)
	l.Concurrency = []int{1}
	kill := l.serve()
	l.mustRun()
	kill()
	// The cache's type is not reported, so only speed can tell. No machine reaches this one.
	l.rewrite(func(r *run.Run) { r.Measurements[0].TotalTPS = run.Of(1e9) })
	before := l.read(resultName)
	l.Mode, l.Concurrency = Resume, []int{2}

	kill = l.serve("-fa", "on", "-ctk", "q4_0", "--spec-type", "ngram-simple")
	for _, l.DryRun = range []bool{true, false} {
		l.mustFail("the server's speculative was false and is now true")
	}
	kill()
	l.serve("-fa", "on", "-ctk", "q4_0")
	l.mustFail("in the last of 3 tries")
	if l.read(resultName) != before || strings.Contains(before, l.Site) {
		t.Errorf("the run was changed, or holds a path:\n%s", l.read(resultName))
	}
}
