//go:build unix

package process

import (
	"strings"
	"testing"
	"time"
)

func start(t *testing.T, commandLine, firstWords string) *Process {
	t.Helper()
	p, err := Start(commandLine, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); !strings.Contains(p.Output(), firstWords); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("the command did not say %q", firstWords)
		}
	}
	return p
}

// expectGone relies on every descendant holding the output open while it lives.
func expectGone(t *testing.T, p *Process) {
	t.Helper()
	select {
	case <-p.quiet:
	case <-time.After(time.Minute):
		t.Error("a process of the group is still alive")
	}
}

func TestStopLetsTheGroupCleanUp(t *testing.T) {
	p := start(t, `sh -c 'trap "echo cleaned; exit" TERM; echo up; while :; do sleep 0.1; done' & wait`, "up")
	p.Stop(time.Minute)
	expectGone(t, p)
	if !strings.Contains(p.Output(), "cleaned") {
		t.Errorf("output: %q", p.Output())
	}
}

func TestStopKillsAGrandchildThatWillNotEnd(t *testing.T) {
	p := start(t, `sh -c 'trap "" TERM; echo up; sleep 300' & wait`, "up")
	p.Stop(50 * time.Millisecond)
	expectGone(t, p)
}

func TestGroupEndsWithThisProgram(t *testing.T) {
	p := start(t, `sh -c 'echo up; exec sleep 300' & wait`, "up")
	defer p.Stop(0)
	if err := p.group.lifeline.Close(); err != nil { // as the system does when a process dies
		t.Fatal(err)
	}
	expectGone(t, p)
}

func TestEndedCommandLeavesItsLastLines(t *testing.T) {
	p := start(t, `seq 100000; echo out of memory >&2; exit 7`, "out of memory")
	defer p.Stop(0)
	<-p.exited
	if err := p.Ended(); err == nil || !strings.Contains(err.Error(), "exit status 7") {
		t.Errorf("ended with %v", err)
	}
	if !strings.HasPrefix(p.Output(), "99982\n") {
		t.Errorf("output: %q", p.Output())
	}
}
