//go:build unix

package process

import (
	"io"
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// shell returns a command that leads a process group of its own.
func shell(script string, args ...string) *exec.Cmd {
	command := exec.Command("/bin/sh", append([]string{"-c", script, "sh"}, args...)...)
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return command
}

// watchdogScript stops a group once its standard input closes, which happens
// however this program dies: by a second Ctrl-C, a closed terminal or SIGKILL.
const watchdogScript = `read -r _
kill -s TERM -- "-$1"
for _ in 1 2 3 4 5 6 7 8 9 10; do kill -s 0 -- "-$1" || exit; sleep 1; done
kill -s KILL -- "-$1"`

type group struct {
	id       int
	watchdog *exec.Cmd
	lifeline io.Closer // the watchdog's input, held open
}

func adopt(leader *os.Process) (*group, error) {
	g := &group{id: leader.Pid, watchdog: shell(watchdogScript, strconv.Itoa(leader.Pid))}
	var err error
	if g.lifeline, err = g.watchdog.StdinPipe(); err != nil {
		return nil, err
	}
	return g, g.watchdog.Start()
}

// Signals fail only when the group is already gone.

func (g *group) terminate() { _ = syscall.Kill(-g.id, syscall.SIGTERM) }

func (g *group) kill() {
	_ = syscall.Kill(-g.id, syscall.SIGKILL)
	_ = g.watchdog.Process.Kill()
	_ = g.watchdog.Wait()
}
