package history_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"benchsite/generator/internal/answer/answertest"
	"benchsite/generator/internal/answer/comparison"
	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/history"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
)

const threshold = 5

var tuned = answertest.Tuned

func TestVersionOrder(t *testing.T) {
	rising := []string{
		"0.4.6", "0.4.6.post1", "0.4.6.post10", "v0.9", "0.9.2", "0.10.0.dev7+gabc123", "0.10.0a1", "0.10.0rc1.dev3", "0.10.0-rc.1", "0.10.0rc2",
		"0.10.0+cu128", "0.10.0.1", "1", "v1.2-9-gffff123", "v1.2-15-g1234567", "1.2.1rc1", "v1.2.1-rc1-3-gabcdef0-dirty", "1.2.1", "b999", "6000 (a1b2c3d)", "b9222-1a2b3c4",
	}
	for i := 1; i < len(rising); i++ {
		if a, b := setup.ParseVersion(rising[i-1]), setup.ParseVersion(rising[i]); a == nil || a.Compare(b) >= 0 {
			t.Errorf("%s (%v) does not come before %s (%v)", rising[i-1], a, rising[i], b)
		}
	}
	if setup.ParseVersion("v1.2").Compare(setup.ParseVersion("1.2.0")) != 0 {
		t.Error("v1.2 is not 1.2.0")
	}
	for _, unordered := range []string{"", "nightly", "main", "3a5f9c1", "b12c4d5e"} {
		if v := setup.ParseVersion(unordered); v != nil {
			t.Errorf("%q has the order %v", unordered, v)
		}
	}
}

func TestHistories(t *testing.T) {
	type runs = []*run.Run
	tests := []struct {
		name string
		runs runs
		want []string // each entry as "previous>id", with "!" for a regression
	}{
		{"version order, whatever the dates", runs{
			tuned("ten", "a=1 engine.version=0.10.0 engine.build=y date=2026-01-01", 90),
			tuned("eleven", "a=1 engine.version=0.11.0", 100),
			tuned("nine", "a=1 engine.version=0.9.0 engine.build=x date=2026-02-01", 100),
		}, []string{"nine nine>ten! ten>eleven"}},
		{"dates within a version", runs{
			tuned("june", "a=1 engine.version=1 date=2026-06-01 hardware.driver=2", 100, 0),
			tuned("may", "a=1 engine.version=1 date=2026-05-01 hardware.driver=1", 100, 200),
		}, []string{"may may>june!"}},
		{"a commit goes by its date", runs{
			tuned("one", "a=1 engine.version=1 date=2026-01-01", 100),
			tuned("two", "a=1 engine.version=2 date=2026-03-01", 100),
			tuned("commit", "a=1 engine.version=abc1234 date=2026-02-01", 100),
			tuned("nowhere", "a=1 engine.version=nightly", 10),
		}, []string{"one one>commit commit>two"}},
		{"repeats in no known order are no history", runs{
			tuned("x", "a=1 engine.version=1", 100), tuned("y", "a=1 engine.version=1 date=2026-01-01", 50),
		}, nil},
		{"two runs between which nothing changed", runs{
			tuned("x", "a=1 engine.version=1 date=2026-01-01", 100), tuned("y", "a=1 engine.version=1 date=2026-01-02", 50),
		}, []string{"x x>y"}},
		{"repeats share their predecessor", runs{
			tuned("old", "a=1 engine.version=1", 100), tuned("x", "a=1 engine.version=2", 120), tuned("y", "a=1 engine.version=2", 100),
		}, []string{"old old>x old>y"}},
		{"one upgrade measured twice", runs{
			tuned("old", "a=1 engine.version=1", 100, 200), tuned("x", "a=1 engine.version=2", 80, 0), tuned("y", "a=1 engine.version=2", 81, 0),
		}, []string{"old old>x! old>y"}},
		{"names that differ by more than the version", runs{
			tuned("x", "a=1 engine.version=1 variant=mtp", 100), tuned("y", "a=1 engine.version=2 variant=eager", 50), tuned("z", "a=1 engine.version=3 variant=mtp-3", 100),
		}, []string{"x x>z"}},
		{"other flags are another setup", runs{
			tuned("a1", "a=1 engine.version=1", 100), tuned("b1", "a=2 engine.version=1", 50),
			tuned("a2", "a=1 engine.version=2", 100), tuned("b2", "a=2 engine.version=2", 50), tuned("c", "a=3 engine.version=3", 1),
		}, []string{"a 1: a1 a1>a2", "a 2: b1 b1>b2"}},
		{"a run without common cells is passed over", runs{
			tuned("one", "a=1 engine.version=1", 100), tuned("two", "a=1 engine.version=2"), tuned("three", "a=1 engine.version=3", 80),
		}, []string{"one two one>three!"}},
		{"an upgrade that also changed a flag", runs{
			tuned("x", "a=1 engine.version=1", 100), tuned("y", "a=1 engine.version=2", 100), tuned("other", "a=9 b=9 engine.version=2", 10),
			tuned("z", "a=2 engine.version=3", 88), tuned("last", "a=3 engine.version=4", 88),
		}, []string{"x x>y y>z! z>last"}},
		{"a stated machine is not enough", runs{tuned("x", "date=2026-01-01", 100), tuned("y", "date=2026-01-02", 50)}, nil},
		{"one bare file for each version is", runs{tuned("x", "engine.version=1", 100), tuned("y", "engine.version=2", 50)}, []string{"x x>y!"}},
		{"but not several", runs{
			tuned("x", "engine.version=1 date=2026-01-01", 100), tuned("y", "engine.version=1 date=2026-01-02", 50),
		}, nil},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var got []string
			for _, h := range history.Find(test.runs, diff.Rules{Threshold: threshold}) {
				got = append(got, historyLine(h))
			}
			if !slices.Equal(got, test.want) {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func historyLine(h *history.History) string {
	var parts []string
	if h.Variant != "" {
		parts = append(parts, h.Variant+":")
	}
	for _, e := range h.Entries {
		text := e.Run.ID
		if e.Step != nil {
			text = e.Step.A.ID + ">" + text
		}
		if e.Regression != nil {
			text += "!"
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, " ")
}

func TestFallWithTwoCauses(t *testing.T) {
	h := history.Find([]*run.Run{tuned("x", "a=1 engine.version=1", 100), tuned("y", "a=2 engine.version=2", 88)}, diff.Rules{Threshold: threshold})[0]
	r := h.Regressions()[0]
	got := history.Occasion(r) + ": " + history.Fall(r) + ". " + history.Aftermath(r)
	if want := "Engine version 1 → 2; a 1 → 2: decode −12.0% over 1 cell. 2 things changed, so the fall cannot be pinned on one."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHistoryFigures(t *testing.T) {
	h := history.Find([]*run.Run{
		tuned("old", "a=1 engine.version=1", 100, 300, 200), tuned("new", "a=1 engine.version=2", 125, 0, 160),
	}, diff.Rules{Threshold: threshold})[0]
	last := h.Entries[1]
	if len(h.Tracked) != 2 || history.Speed(last.Run, h.Tracked[0]) != run.Of(125) || h.Tracked[1].Concurrency != 2 || history.Speed(last.Run, h.Tracked[1]).Known() {
		t.Errorf("tracked %v, want 1 request at 125 tok/s and the lost peak at 2", h.Tracked)
	}
	if got, want := comparison.Summary(last.Step), "decode 0.0% over 2 cells (mixed), decode −20.0% with 4 requests at context 0, 1 cell lost"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got, want := comparison.SettingChanges(last.Step.Changes), "Engine version 1 → 2"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// series returns the history of a version for each speed, over some cells that
// each scatter by a share around it.
func series(speeds []float64, cells int, scatter float64, random *rand.Rand) *history.History {
	var runs []*run.Run
	for i, speed := range speeds {
		figures := make([]float64, cells)
		for j := range figures {
			figures[j] = speed * (1 + scatter*random.NormFloat64())
		}
		runs = append(runs, tuned(fmt.Sprint(i), fmt.Sprintf("a=1 engine.version=0.%d", i), figures...))
	}
	return history.Find(runs, diff.Rules{Threshold: threshold})[0]
}

func TestDeclines(t *testing.T) {
	for _, test := range []struct {
		speeds []float64
		want   string
	}{
		{[]float64{100, 96, 92.16, 88.5, 84.9, 81.5, 78.3, 75}, "0.2: decode −7.8% over 1 cell since 0.0. At 0.7, against 0.0: decode −25.0% over 1 cell."},
		{[]float64{80, 100, 97, 94}, "0.3: decode −6.0% over 1 cell since 0.1."},
		{[]float64{100, 80, 80, 99}, "0.1: decode −20.0% over 1 cell. Recovered by 0.3."},
		{[]float64{100, 88, 100, 100, 100}, "0.1: decode −12.0% over 1 cell. Recovered by 0.2."},
		{[]float64{100, 88, 100, 100, 88}, "0.1: decode −12.0% over 1 cell. Recovered by 0.2. 0.4: decode −12.0% over 1 cell."},
		{[]float64{100, 110, 125, 130, 150, 135}, "0.5: decode −10.0% over 1 cell."},
		{[]float64{100, 106, 99, 105, 100, 107, 101, 104}, ""},
		{[]float64{100, 106, 99, 105, 100, 107, 101, 70}, "0.7: decode −30.7% over 1 cell."},
	} {
		var got []string
		for _, r := range series(test.speeds, 1, 0, rand.New(rand.NewPCG(0, 0))).Regressions() {
			got = append(got, units.Join(" ", r.B.Engine.Version+": "+history.Fall(r)+".", history.Aftermath(r)))
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%v:\ngot  %q\nwant %q", test.speeds, got, test.want)
		}
	}
}

// With 2% scatter, under 1 in 20 steady series may raise an alarm, and over 19
// in 20 declines of 10% must. Run it with -v for the shares.
func TestFalseAlarmsAndFoundDeclines(t *testing.T) {
	const trials = 400
	shapes := []struct {
		name  string
		speed func(progress float64) float64
	}{
		{"steady", func(float64) float64 { return 100 }},
		{"sudden", func(progress float64) float64 { return 100 - 10*math.Round(progress) }},
		{"gradual", func(progress float64) float64 { return 100 - 10*progress }},
	}
	for _, size := range []struct{ runs, cells int }{{10, 1}, {30, 1}, {100, 1}, {20, 8}} {
		for _, shape := range shapes {
			random, speeds, alarms := rand.New(rand.NewPCG(1, 2)), make([]float64, size.runs), 0
			for i := range speeds {
				speeds[i] = shape.speed(float64(i) / float64(size.runs-1))
			}
			for range trials {
				alarms += min(1, len(series(speeds, size.cells, 0.02, random).Regressions()))
			}
			share := 100 * float64(alarms) / trials
			t.Logf("%d runs of %d cells, %s: an alarm in %.1f%% of series", size.runs, size.cells, shape.name, share)
			if steady := shape.name == "steady"; steady && share >= 5 || !steady && share <= 95 {
				t.Errorf("that is outside the aim")
			}
		}
	}
}
