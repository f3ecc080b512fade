package runner

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/input/formats"
	"benchsite/generator/internal/model/run"
	"benchsite/internal/simulator"
)

// A lab is a site and a simulated server, on a fake clock.
type lab struct {
	*testing.T
	Options
	sim     *simulator.Server
	printed strings.Builder
}

func inLab(t *testing.T, sim *simulator.Server, test func(*lab)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		l := &lab{T: t, sim: sim}
		l.Options = Options{Site: t.TempDir(), Version: "1.0", Out: &l.printed, Progress: &l.printed, Dial: sim.InMemory(t)}
		l.Results = filepath.Join(l.Site, "results")
		l.Benchmark = config.Benchmark{
			Name: "a", URL: "http://gpu-box.test:8000/v1",
			Contexts: []config.Tokens{0, 1024}, Concurrency: []int{1, 2}, Duration: 5 * time.Second,
		}
		test(l)
	})
}

func (l *lab) run() error { return Run(l.Context(), l.Options) }

func (l *lab) mustRun() {
	l.Helper()
	if err := l.run(); err != nil {
		l.Fatalf("%v\n%s", err, &l.printed)
	}
}

func (l *lab) mustFail(want string) {
	l.Helper()
	if err := l.run(); err == nil || !strings.Contains(err.Error(), want) {
		l.Errorf("got %v, want an error with %q", err, want)
	}
}

// interrupt cancels a run after some time.
func (l *lab) interrupt(after time.Duration) {
	l.Helper()
	ctx, cancel := context.WithCancel(l.Context())
	time.AfterFunc(after, cancel)
	if err := Run(ctx, l.Options); !errors.Is(err, context.Canceled) {
		l.Fatalf("got %v, want an interruption", err)
	}
}

func (l *lab) path(name string) string { return filepath.Join(l.Results, "a", name) }

func (l *lab) read(name string) string {
	l.Helper()
	data, err := os.ReadFile(l.path(name))
	if err != nil {
		l.Fatal(err)
	}
	return string(data)
}

func (l *lab) write(name, text string) {
	l.Helper()
	if err := errors.Join(os.MkdirAll(l.path(""), 0o755), os.WriteFile(l.path(name), []byte(text), 0o644)); err != nil {
		l.Fatal(err)
	}
}

// saved reads the run as the site does.
func (l *lab) saved() run.Run {
	l.Helper()
	file, err := formats.Read([]byte(l.read(resultName)))
	if err != nil || len(file.Records) != 1 || len(file.Problems) > 0 {
		l.Fatalf("the site reads the run as %+v, %v", file, err)
	}
	return file.Records[0].Run
}

// expectCells takes a letter a cell: the first of its status, or its number of repeats.
func (l *lab) expectCells(want string) {
	l.Helper()
	var got strings.Builder
	for _, cell := range l.saved().Measurements {
		if n := len(cell.Repeats); n > 0 {
			fmt.Fprint(&got, n)
		} else {
			got.WriteByte(cell.Status[0])
		}
	}
	if got.String() != want {
		l.Errorf("cells are %s, want %s\n%s", &got, want, &l.printed)
	}
}

func TestDefaultsPlanTheReferenceMatrix(t *testing.T) {
	inLab(t, &simulator.Server{Engine: "vllm", Rate: 2, KVBudget: 512 << 10}, func(l *lab) {
		l.Contexts, l.Concurrency, l.Duration, l.DryRun = nil, nil, 0, true
		l.mustRun()
		if entries, _ := os.ReadDir(l.Site); len(entries) > 0 || l.sim.Requests() > 0 {
			l.Errorf("a dry run wrote %v and made %d requests", entries, l.sim.Requests())
		}
		if !strings.Contains(l.printed.String(), "27 measurements to take, in about 17 min.") {
			l.Errorf("the plan is:\n%s", &l.printed)
		}
		l.DryRun = false
		l.mustRun()
		l.expectCells("vvvvv" + "vvvvvvvo" + "vvvvvooo" + "vvvvoooo" + "vvvooooo" + "vvvooooo")
		r := l.saved()
		got := fmt.Sprintln(r.Engine.Name, r.Engine.Version, r.Model.Name, r.Model.Served, r.Tool, r.Method.Sustained, r.Method.MaxOutput, r.Method.KVBudget)
		if want := "vllm 1.2.3 Sim-7B bench {benchsite 1.0} true 8192 524288\n"; got != want {
			l.Errorf("got %swant %s", got, want)
		}
		if r.Hardware.CPU != "" || len(r.Hardware.Detected) > 0 {
			l.Errorf("this machine is recorded for a server elsewhere: %+v", r.Hardware)
		}
	})
}

func TestStatedLimitsDecideWhatFits(t *testing.T) {
	inLab(t, &simulator.Server{Engine: "generic", Slots: 4}, func(l *lab) {
		l.Contexts, l.Concurrency = []config.Tokens{0, 1024, 4096}, []int{2, 4, 8}
		l.ContextLimit, l.KVBudget, l.RequestLimit, l.MaxTokens = 4096, 4096, 4, 1024
		l.mustRun()
		l.expectCells("vo" + "vvs" + "voo" + "ooo")

		l.Results, l.KVBudget = t.TempDir(), 3000
		l.mustRun()
		l.expectCells("vo" + "vvo" + "ooo" + "ooo")
	})
}

func TestResumeCompletesAndAdds(t *testing.T) {
	inLab(t, &simulator.Server{Engine: "sglang"}, func(l *lab) {
		l.MaxTokens, l.DistinctPrompts, l.Temperature = 500, true, new(0.5)
		l.interrupt(10 * time.Second)
		l.expectCells("vvnnn")
		first := l.saved()
		l.mustFail("already holds a run")
		l.write(metadataName, "title = 'Mine'\n")

		l.Benchmark, l.Mode = config.Benchmark{Name: "a", URL: l.URL}, Resume
		l.mustRun()
		l.expectCells("vvvvv")
		if now := l.saved(); now.Date != first.Date || now.Measurements[1].Figures != first.Measurements[1].Figures {
			l.Error("what was saved has changed")
		}
		l.Concurrency = []int{4}
		l.mustRun()
		l.expectCells("vvvvvvv")
		l.Concurrency, l.Repeats = nil, 2
		l.mustRun()
		l.expectCells("2222222")

		entries, _ := os.ReadDir(l.path(""))
		if len(entries) != 2 || l.read(metadataName) != "title = 'Mine'\n" {
			l.Errorf("the folder holds %v, and run.toml %q", entries, l.read(metadataName))
		}
	})
}

func TestResumeRefusesAnotherSetup(t *testing.T) {
	serve := func(sim *simulator.Server) func(*lab) { return func(l *lab) { l.Dial = sim.InMemory(l.T) } }
	for want, change := range map[string]func(*lab){
		"time per measurement was 5 s and is now 6 s":   func(l *lab) { l.Duration = 6 * time.Second },
		"max output was 8,192 and is now 100":           func(l *lab) { l.MaxTokens = 100 },
		"prompts was Shared":                            func(l *lab) { l.DistinctPrompts = true },
		"temperature was not set and is now 0":          func(l *lab) { l.Temperature = new(0.0) },
		"version was 1.2.3 and is now 2":                func(l *lab) { l.EngineVersion = "2" },
		"served name was bench and is now other":        func(l *lab) { l.Model = "other" },
		"the engine was vllm and is now sglang":         serve(&simulator.Server{Engine: "sglang"}),
		"KV budget was 16777216 and is now 1000000":     serve(&simulator.Server{Engine: "vllm", KVBudget: 1e6}),
		"limit was 131,072 tokens and is now 4,096 tok": serve(&simulator.Server{Engine: "vllm", ContextLimit: 4096}),
	} {
		inLab(t, &simulator.Server{Engine: "vllm"}, func(l *lab) {
			l.interrupt(10 * time.Second)
			before := l.read(resultName)
			l.Mode = Resume
			change(l)
			if l.mustFail(want); l.read(resultName) != before {
				l.Errorf("%s: the run was changed", want)
			}
		})
	}
}

func TestCompleteMeasuresOnlyWhatIsMissing(t *testing.T) {
	inLab(t, &simulator.Server{Engine: "llama.cpp"}, func(l *lab) {
		l.Mode, l.Repeats = Complete, 2
		l.interrupt(36 * time.Second)
		l.expectCells("22vvv")
		l.mustRun()
		l.expectCells("22222")

		before, requests := l.read(resultName), l.sim.Requests()
		l.Duration = time.Second
		l.mustRun()
		if l.read(resultName) != before || l.sim.Requests() != requests || !strings.Contains(l.printed.String(), "already measured, with other settings") {
			l.Errorf("a complete run was touched:\n%s", &l.printed)
		}
	})
}

func TestServerThatGoesDownEndsTheRun(t *testing.T) {
	var down atomic.Bool
	sim := &simulator.Server{Engine: "vllm", Fault: func(_, sent int) string {
		if sent > 100 && down.Load() {
			return "\n"
		}
		return ""
	}}
	inLab(t, sim, func(l *lab) {
		dial := l.Dial
		l.Dial = func(ctx context.Context, network, address string) (net.Conn, error) {
			if down.Load() {
				return nil, &net.OpError{Op: "dial", Err: errors.New("connection refused")}
			}
			return dial(ctx, network, address)
		}
		time.AfterFunc(10*time.Second, func() { down.Store(true) })
		l.mustFail("the server went down during 2 requests at context 0")
		l.expectCells("vvenn")

		down.Store(false)
		l.Mode = Complete
		l.mustRun()
		l.expectCells("vvvvv")
	})
}

func TestNothingOfOthersIsOverwritten(t *testing.T) {
	for want, file := range map[string][2]string{
		"already holds result.json":       {"result.json", "{}"},
		"not as the runner wrote it":      {resultName, `{"schema": 1, "tool": {"name": "benchsite"}, "mine": 1}`},
		"was not measured by this runner": {resultName, `{"schema": 1, "tool": {"name": "other"}}`},
	} {
		inLab(t, &simulator.Server{Engine: "vllm"}, func(l *lab) {
			l.write(file[0], file[1])
			for _, l.Mode = range []Mode{New, Resume, Complete} {
				l.mustFail(want)
			}
		})
	}
}

func TestOneRunAtATimeInAFolder(t *testing.T) {
	inLab(t, &simulator.Server{Engine: "vllm"}, func(l *lab) {
		release, err := (&folder{dir: l.path("")}).claim()
		if err != nil {
			l.Fatal(err)
		}
		defer release()
		l.mustFail("another benchsite is measuring")
	})
}

func TestNothingPrivateIsSavedOrPrinted(t *testing.T) {
	const key = "plain0words"
	t.Setenv("BENCHSITE_API_KEY", "")
	sim := &simulator.Server{Engine: "sglang", Key: key, Fault: func(_, sent int) string {
		if sent == 300 {
			return `data: {"error":"` + key + ` failed at gpu-box.test:8000 and 10.1.2.3 in /home/someone/x.py"}` + "\n\n"
		}
		return ""
	}}
	inLab(t, sim, func(l *lab) {
		l.mustFail("put the server's key in BENCHSITE_API_KEY")
		t.Setenv("BENCHSITE_API_KEY", "not-"+key)
		l.mustFail("HTTP 401: wrong key: REDACTED; check the key in BENCHSITE_API_KEY")
		t.Setenv("MINE", key)
		l.APIKeyEnv = "MINE"
		l.mustRun()
		l.expectCells("vssss")
		saved := l.read(resultName) + l.read(metadataName)
		for _, private := range []string{key, "someone", "gpu-box", "10.1.2.3"} {
			if strings.Contains(saved, private) || private != "gpu-box" && strings.Contains(l.printed.String(), private) {
				l.Errorf("%q got out:\n%s\n%s", private, saved, &l.printed)
			}
		}
	})
}

func TestDefaultName(t *testing.T) {
	inLab(t, &simulator.Server{Engine: "llama.cpp"}, func(l *lab) {
		l.Options.Name = ""
		l.mustRun()
		if found, _ := filepath.Glob(filepath.Join(l.Site, "results", "sim-7b-llama-cpp-*", resultName)); len(found) != 1 {
			l.Errorf("no run under the model's and the engine's name:\n%s", &l.printed)
		}
	})
}
