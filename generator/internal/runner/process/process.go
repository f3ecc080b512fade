package process

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
)

// A Process is a running command and its descendants.
type Process struct {
	command *exec.Cmd
	group   *group
	output  tail
	exited  chan struct{} // closed when the shell has ended
	quiet   chan struct{} // closed when no descendant holds the output open
}

// Start runs a command line through the system's shell, in dir.
func Start(commandLine, dir string) (*Process, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer writer.Close()
	p := &Process{command: shell(commandLine), exited: make(chan struct{}), quiet: make(chan struct{})}
	p.command.Dir, p.command.Stdout, p.command.Stderr = dir, writer, writer
	if err := p.command.Start(); err != nil {
		return nil, errors.Join(err, reader.Close())
	}
	if p.group, err = adopt(p.command.Process); err != nil {
		return nil, errors.Join(err, p.command.Process.Kill(), p.command.Wait(), reader.Close())
	}
	go func() {
		defer close(p.exited)
		_ = p.command.Wait() // Ended reports the outcome.
	}()
	go func() {
		defer close(p.quiet)
		defer reader.Close()
		_, _ = reader.WriteTo(&p.output)
	}()
	return p, nil
}

// Ended returns how the command ended, or nil while it runs.
func (p *Process) Ended() error {
	select {
	case <-p.exited:
		wait(p.quiet, time.Second) // for its last words
		return fmt.Errorf("the launch command ended (%v)", p.command.ProcessState)
	default:
		return nil
	}
}

// Stop asks every process of the command to end, and kills those that are left
// after grace.
func (p *Process) Stop(grace time.Duration) {
	deadline := time.Now().Add(grace)
	p.group.terminate()
	wait(p.exited, grace)
	wait(p.quiet, time.Until(deadline))
	p.group.kill()
	// A dying server holds its port and its GPU memory for a moment.
	wait(p.exited, 10*time.Second)
	wait(p.quiet, 10*time.Second)
}

// Output returns the last lines that the command wrote.
func (p *Process) Output() string { return p.output.lines(20) }

func wait(done <-chan struct{}, limit time.Duration) {
	select {
	case <-done:
	case <-time.After(limit):
	}
}

// A tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	text []byte
}

func (t *tail) Write(data []byte) (int, error) {
	const size = 16 << 10
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.text = append(t.text, data...); len(t.text) > 2*size {
		// Half a line could hold half a secret, which nothing would recognise.
		_, t.text, _ = bytes.Cut(t.text[len(t.text)-size:], []byte("\n"))
	}
	return len(data), nil
}

func (t *tail) lines(n int) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	lines := strings.Split(strings.TrimSpace(string(t.text)), "\n")
	return strings.Join(lines[max(0, len(lines)-n):], "\n")
}
