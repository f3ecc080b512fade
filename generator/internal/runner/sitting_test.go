package runner

import (
	"context"
	"errors"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/run"
	"benchsite/internal/simulator"
)

func (l *lab) expectSittings(want string) {
	l.Helper()
	var said strings.Builder
	for _, note := range l.saved().Method.Footnotes {
		said.WriteString(when(strings.Contains(note.Text, "sittings"), note.Text))
	}
	if got := said.String(); got != when(want != "", "The run was measured in "+want+" sittings.") {
		l.Errorf("the footnotes say %q, want %q sittings", got, want)
	}
}

func TestDeathLateInTheLastCellLeavesNoFigure(t *testing.T) {
	for repeats, want := range map[int][2]string{1: {"e", "v"}, 2: {"v", "2"}} {
		var down atomic.Bool
		sim := &simulator.Server{Engine: "vllm", Fault: func(_, _ int) string { return when(down.Load(), "data: {\"error\":\"dead\"}\n\n") }}
		inLab(t, sim, func(l *lab) {
			l.Contexts, l.Concurrency, l.Repeats = []config.Tokens{0}, []int{1}, repeats
			dial := l.Dial
			l.Dial = func(ctx context.Context, network, address string) (net.Conn, error) {
				if down.Load() {
					return nil, &net.OpError{Op: "dial", Err: errors.New("connection refused")}
				}
				return dial(ctx, network, address)
			}
			time.AfterFunc(time.Duration(repeats)*6500*time.Millisecond-500*time.Millisecond, func() { down.Store(true) })
			l.mustFail("the server went down during 1 request")
			l.expectCells(want[0])
			down.Store(false)
			l.Mode = Resume
			l.mustRun()
			l.expectCells(want[1])
		})
	}
}

func TestResumeMeasuresASavedCellAgain(t *testing.T) {
	inLab(t, &simulator.Server{Engine: "vllm", Rate: 20}, func(l *lab) {
		l.mustRun()
		l.expectSittings("")
		before := l.read(resultName)
		l.Mode, l.Concurrency = Resume, []int{4}
		for _, rate := range []float64{16, 25} {
			l.Dial = (&simulator.Server{Engine: "vllm", Rate: rate}).InMemory(l.T)
			l.mustFail("1 request at 1K gave 20.0 tok/s and now gives")
		}
		if l.read(resultName) != before || strings.Count(l.printed.String(), "Checking:") != 2*controlTries {
			l.Errorf("the run was changed, or refused too soon:\n%s", &l.printed)
		}
		l.Dial = (&simulator.Server{Engine: "vllm", Rate: 21}).InMemory(l.T)
		for range 2 { // The second has nothing to measure.
			l.mustRun()
			l.expectSittings("2")
		}
	})
}

func TestResumeMeasuresSuspectCellsThatAreNamed(t *testing.T) {
	inLab(t, &simulator.Server{Engine: "vllm", Rate: 20}, func(l *lab) {
		l.mustRun()
		l.rewrite(func(r *run.Run) {
			for i := range 4 {
				r.Measurements[i].Status, r.Measurements[i].Reason = run.Suspect, "a stream stalled"
			}
		})
		l.Benchmark, l.Mode = config.Benchmark{Name: "a", URL: l.URL}, Resume
		l.mustRun()
		l.expectCells("ssssv")
		l.PrefillContexts = []config.Tokens{1024}
		l.mustRun()
		l.expectCells("vsssv")
		l.Contexts, l.Concurrency = []config.Tokens{0}, []int{2}
		l.mustRun()
		l.expectCells("vsvsv")
	})
}

func TestDryRunForeseesAnotherLaunch(t *testing.T) {
	inLab(t, &simulator.Server{Engine: "vllm", Rate: 20}, func(l *lab) {
		l.mustRun()
		l.rewrite(func(r *run.Run) { r.Launch.Command = "serve --port 8000" })
		l.Mode, l.DryRun, l.Launch, l.Model = Resume, true, "serve --port {port}", simulator.Model
		l.mustRun()
		l.Launch += " --eager"
		l.mustFail("the launch command was")
	})
}
