package progress

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// A Terminal returns the present size of the screen that a display is on.
type Terminal func() (columns, rows int)

// A Cell identifies a cell within its run.
type Cell struct {
	run.Key
	Workload string
}

// CellOf returns the identity of a measurement.
func CellOf(m *run.Measurement) Cell { return Cell{m.Key, m.Workload} }

func (c Cell) String() string {
	switch {
	case c.Phase == run.Prefill && c.CachedTokens > 0:
		return "prefill at " + units.Row(c.Key)
	case c.Phase == run.Prefill:
		return "prefill at " + units.Tokens(c.Context)
	case c.Workload != "":
		return units.Cell(c.Key) + ", " + c.Workload
	}
	return units.Cell(c.Key)
}

// A Step is one measurement to come.
type Step struct {
	Cell     Cell
	Estimate time.Duration
}

// A Display follows the steps of a run. It is safe for concurrent use.
type Display struct {
	w        io.Writer
	terminal Terminal
	closing  chan struct{}
	ticker   sync.WaitGroup

	mu       sync.Mutex
	cells    []run.Measurement
	steps    []Step
	done     int
	since    time.Time     // when the present step began
	overrun  time.Duration // of the finished steps beyond their estimates
	activity string
	drawn    int // lines of the live part on the screen
}

// New starts a display. With a nil terminal it writes plain lines.
func New(w io.Writer, terminal Terminal, cells []run.Measurement, steps []Step) *Display {
	d := &Display{w: w, terminal: terminal, closing: make(chan struct{}), cells: slices.Clone(cells), steps: steps, since: time.Now()}
	if terminal != nil {
		d.ticker.Go(d.tick)
	}
	return d
}

func (d *Display) tick() {
	for {
		select {
		case <-time.After(time.Second):
			d.mu.Lock()
			d.redraw("", d.live())
			d.mu.Unlock()
		case <-d.closing:
			return
		}
	}
}

// Activity says what the present step is doing.
func (d *Display) Activity(text string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.activity = text
	if d.terminal != nil {
		d.redraw("", d.live())
	}
}

// Finish ends the present step with its result, and takes the cells as they now are.
func (d *Display) Finish(result run.Measurement, cells []run.Measurement) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.overrun += time.Since(d.since) - d.steps[d.done].Estimate
	d.cells, d.since, d.activity = slices.Clone(cells), time.Now(), ""
	d.done++
	line := fmt.Sprintf("[%d/%d] %s: %s", d.done, len(d.steps), CellOf(&result), outcome(result))
	switch {
	case d.terminal == nil && d.done < len(d.steps):
		fmt.Fprintf(d.w, "%s; %s left\n", line, Span(d.left()))
	case d.terminal == nil:
		fmt.Fprintln(d.w, line)
	case result.Status == run.Valid:
		d.redraw("", d.live())
	default: // The matrix has no room for a reason.
		d.redraw(line+"\n", d.live())
	}
}

// Close takes the live part off the screen.
func (d *Display) Close() {
	close(d.closing)
	d.ticker.Wait()
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.terminal != nil {
		d.redraw("", nil)
	}
}

// left expects the coming steps to miss their estimates as the finished ones did.
func (d *Display) left() time.Duration {
	// Until a few steps are done, their miss says little about the rest.
	miss := d.overrun / time.Duration(d.done+3)
	var left time.Duration
	for i, step := range d.steps[d.done:] {
		expected := max(step.Estimate/2, step.Estimate+miss)
		if i == 0 {
			expected = max(0, expected-time.Since(d.since))
		}
		left += expected
	}
	return left
}

func (d *Display) live() []string {
	const barWidth = 24
	if d.done == len(d.steps) {
		return nil
	}
	current, filled := d.steps[d.done].Cell, barWidth*d.done/len(d.steps)
	bar := strings.Repeat("█", filled) + strings.Repeat("░", barWidth-filled)
	return append(Matrix(d.cells, current), "",
		fmt.Sprintf("%s %d of %d, %s left", bar, d.done, len(d.steps), Span(d.left())),
		current.String()+": "+d.activity)
}

// redraw replaces the live part, below a text that stays. Lines that wrapped or
// scrolled off could not be erased, so they are cut to the screen.
func (d *Display) redraw(lasting string, lines []string) {
	columns, rows := d.terminal()
	var out strings.Builder
	if d.drawn > 0 {
		fmt.Fprintf(&out, "\r\x1b[%dA\x1b[J", d.drawn)
	}
	out.WriteString(lasting)
	lines = lines[max(0, len(lines)-max(1, rows-1)):]
	for _, line := range lines {
		runes := []rune(line)
		out.WriteString(string(runes[:min(len(runes), max(1, columns-1))]) + "\n")
	}
	d.drawn = len(lines)
	fmt.Fprint(d.w, out.String())
}
