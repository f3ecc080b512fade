package generator

import (
	"io"
	"sync"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
)

// progressDelay is how long a command works before it shows its progress.
const progressDelay = time.Second

// A progressBar shows one stage of a slow command on a terminal, and leaves
// nothing behind. It is safe for concurrent use.
type progressBar struct {
	out   io.Writer // nil when there is nothing to draw on
	label string
	from  time.Time

	mu   sync.Mutex
	done int64
	bars *mpb.Progress
	bar  *mpb.Bar
}

// newProgressBar returns the bar of a stage of the command that began at start.
func (s Streams) newProgressBar(label string, start time.Time) *progressBar {
	p := &progressBar{label: label, from: start.Add(progressDelay)}
	if isTerminal(s.Stderr) {
		p.out = s.Stderr
	}
	return p
}

// step counts one of total steps as done.
func (p *progressBar) step(total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done++
	if p.out == nil || time.Now().Before(p.from) {
		return
	}
	if p.bar == nil {
		p.bars = mpb.New(mpb.WithOutput(p.out), mpb.WithWidth(40))
		p.bar = p.bars.AddBar(int64(total),
			mpb.PrependDecorators(decor.Name(p.label)),
			mpb.AppendDecorators(decor.CountersNoUnit("%d/%d")),
			mpb.BarRemoveOnComplete(),
		)
	}
	p.bar.SetCurrent(p.done)
}

// erase ends the stage. Nothing else may write to the terminal before that.
func (p *progressBar) erase() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		p.bar.Abort(true)
		p.bars.Wait()
	}
	p.out, p.bar = nil, nil
}
