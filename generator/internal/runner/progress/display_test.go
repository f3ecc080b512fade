package progress

import (
	"regexp"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"benchsite/generator/internal/model/run"
)

func cell(phase run.Phase, context, streams int, status run.Status, tps float64) run.Measurement {
	m := run.Measurement{Key: run.Key{Phase: phase, Context: context, Concurrency: streams}, Status: status}
	m.TotalTPS = run.Positive(tps)
	return m
}

// screen plays output as a terminal would.
func screen(output string) string {
	var lines []string
	erase := regexp.MustCompile(`^\r\x1b\[(\d+)A\x1b\[J`)
	for output != "" {
		if match := erase.FindStringSubmatch(output); match != nil {
			n, _ := strconv.Atoi(match[1])
			lines, output = lines[:len(lines)-n], output[len(match[0]):]
			continue
		}
		var line string
		line, output, _ = strings.Cut(output, "\n")
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return strings.Join(lines, "\n")
}

// firstStep shows a suspect cell that takes 30 s of its estimated 10.
func firstStep(terminal Terminal) (*Display, *strings.Builder) {
	cells := []run.Measurement{
		cell(run.Prefill, 16384, 1, run.Valid, 5662.4),
		cell(run.Decode, 0, 1, run.NotRun, 0), cell(run.Decode, 0, 4, run.NotRun, 0),
		cell(run.Decode, 16384, 1, run.Error, 0), cell(run.Decode, 16384, 4, run.OverCapacity, 0),
	}
	var out strings.Builder
	d := New(&out, terminal, cells, []Step{{CellOf(&cells[2]), 10 * time.Second}, {CellOf(&cells[1]), 40 * time.Second}})
	time.Sleep(30 * time.Second)
	cells[2] = cell(run.Decode, 0, 4, run.Suspect, 289.5)
	cells[2].Reason, cells[2].PerRequestTPS, cells[2].TTFTMs = "queued", run.Of(144.7), run.Of(80)
	d.Finish(cells[2], cells)
	d.Activity("measuring")
	synctest.Wait()
	return d, &out
}

const firstLine = "[1/2] 4 requests at context 0: 289.5 tok/s (144.7 each), TTFT 80 ms, suspect: queued"

func TestPlainLines(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, out := firstStep(nil)
		d.Close()
		if want := firstLine + "; 45 s left\n"; out.String() != want {
			t.Errorf("got  %q\nwant %q", out, want)
		}
	})
}

func TestLiveMatrix(t *testing.T) {
	for size, want := range map[[2]int]string{
		{100, 24}: `
  context  prefill     ×1      ×4
        0             [·]  289.5?
      16K    5,662  error    over
  ×N: requests at once   total tok/s   ? suspect   over: would not fit   · to measure

████████████░░░░░░░░░░░░ 1 of 2, 45 s left
1 request at context 0: measuring`,
		{10, 3}: "\n█████████\n1 request",
	} {
		synctest.Test(t, func(t *testing.T) {
			d, out := firstStep(func() (int, int) { return size[0], size[1] })
			if got := screen(out.String()); got != firstLine+want {
				t.Errorf("got\n%s\nwant\n%s", got, firstLine+want)
			}
			d.Close()
			if got := screen(out.String()); got != firstLine {
				t.Errorf("left on the screen:\n%s", got)
			}
		})
	}
}
