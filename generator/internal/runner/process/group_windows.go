package process

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// shell passes the line to cmd.exe as it is, since that has quoting rules of its own.
func shell(commandLine string) *exec.Cmd {
	command := exec.Command("cmd.exe")
	command.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /d /s /c "` + commandLine + `"`}
	return command
}

// A group is a process and the tree below it. It shares this program's
// console, so Ctrl-C and a closed window reach it directly.
type group struct{ id int }

func adopt(leader *os.Process) (*group, error) { return &group{leader.Pid}, nil }

// terminate ends the tree at once: Windows has no gentler way for console programs.
func (g *group) terminate() {
	_ = exec.Command("taskkill", "/t", "/f", "/pid", strconv.Itoa(g.id)).Run() // It may be gone already.
}

func (g *group) kill() {}
