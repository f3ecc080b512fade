package runner

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"time"

	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/run"
	"benchsite/internal/simulator"
)

func TestMigrationReadsEveryRow(t *testing.T) {
	got := migrate([]run.Fact{
		{Name: "Decode test", Value: "Fixed duration"},
		{Name: "Time per measurement", Value: "1.285 s"},
		{Name: "Prompts", Value: "Distinct for each stream"},
		{Name: "Content", Value: "mine, my chat, prose"},
		{Name: "Prompts of mine", Value: "1 private prompt, fingerprint 0a1b2c3d"},
		{Name: "Prompts of my chat", Value: "1,200 private prompts, fingerprint 12345678"},
		{Name: "Temperature", Value: "0"},
		{Name: "Repeats", Value: "3"},
		{Name: "Context limit", Value: "4,096 tokens"},
		{Name: "Request limit", Value: "1,024"},
		{Name: "Prompt cache", Value: "Off"},
		{Name: "Served through", Value: "A gateway"},
	})
	want := run.Resume{
		DurationS: 1.285, Repeats: 3, DistinctPrompts: true, Temperature: run.Of(0),
		PromptFiles: []run.PromptFile{
			{Workload: "mine", Prompts: 1, Fingerprint: "0a1b2c3d"},
			{Workload: "my chat", Prompts: 1200, Fingerprint: "12345678"},
		},
		ContextLimit: 4096, RequestLimit: 1024, CacheOff: true, Gateway: true,
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

// rewrite changes the saved run.
func (l *lab) rewrite(change func(*run.Run)) {
	l.Helper()
	f, err := openFolder(l.path(""))
	if err == nil {
		change(f.saved)
		err = f.save(f.saved)
	}
	if err != nil {
		l.Fatal(err)
	}
}

func TestResumeNeedsTheSettingsOrTheCard(t *testing.T) {
	for name, change := range map[string]func(*run.Run){
		"settings alone": func(r *run.Run) { r.Method.Facts = nil },
		"card alone":     func(r *run.Run) { r.Resume = run.Resume{} },
	} {
		t.Run(name, func(t *testing.T) {
			inLab(t, &simulator.Server{Engine: "sglang", Slots: 8}, func(l *lab) {
				l.DistinctPrompts, l.Temperature, l.Repeats = true, new(0.5), 2
				l.interrupt(10 * time.Second)
				card := l.saved().Method.Facts
				l.rewrite(change)

				l.Benchmark, l.Mode = config.Benchmark{Name: "a", URL: l.URL, Duration: time.Second}, Resume
				l.mustFail("time per measurement was 5 s")
				l.Duration = 0
				l.mustRun()
				l.expectCells("22222")
				var stored run.Run
				if err := json.Unmarshal([]byte(l.read(resultName)), &stored); err != nil || !hasSettings(&stored) || !reflect.DeepEqual(stored.Method.Facts, card) {
					l.Errorf("got %+v and the card %v, want %v (%v)", stored.Resume, stored.Method.Facts, card, err)
				}
				if read := l.saved(); hasSettings(&read) {
					l.Error("the site would publish the settings")
				}
			})
		})
	}
}

func TestRunWithoutSettingsOpensAndIsNotContinued(t *testing.T) {
	inLab(t, &simulator.Server{Engine: "vllm"}, func(l *lab) {
		const stored = `{"schema": 1, "tool": {"name": "benchsite"}, "warnings": [], "method": {"max_output": 8192, "facts": [
			{"name": "Time per measurement", "value": "5 s"}, {"name": "Prompts", "value": "Shared by all streams"}]},
			"measurements": [{"phase": "decode", "context": 0, "concurrency": 1, "status": "valid", "total_tps": 20.1}]}`
		l.write(resultName, stored)
		l.expectCells("v")
		for _, l.Mode = range []Mode{Resume, Complete} {
			l.mustFail("cannot be continued; measure under another name")
		}
		l.Contexts, l.Concurrency = []config.Tokens{0}, []int{1}
		l.mustRun()
		if l.read(resultName) != stored || l.sim.Requests() > 0 || !strings.HasSuffix(l.printed.String(), "is already measured.\n") {
			l.Errorf("the run was touched:\n%s", &l.printed)
		}
	})
}
