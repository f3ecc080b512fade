package effects_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"benchsite/generator/internal/answer/answertest"
	"benchsite/generator/internal/answer/comparison"
	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/effects"
	"benchsite/generator/internal/answer/history"
	"benchsite/generator/internal/answer/pick"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

var (
	served = answertest.Served
	tuned  = answertest.Tuned
)

const threshold = 5

func tunedRuns(setups ...string) []*run.Run {
	var runs []*run.Run
	for i, settings := range setups {
		runs = append(runs, tuned(strconv.Itoa(i), settings, 100))
	}
	return runs
}

func findingLines(f *effects.Findings) []string {
	var lines []string
	for _, setting := range f.Settings {
		for _, step := range setting.Steps(threshold) {
			lines = append(lines, fmt.Sprintf("%s ×%d", comparison.SettingChanges([]setup.Pair{step.Change}), len(step.Pairs)))
		}
	}
	for _, c := range f.Confounded {
		lines = append(lines, c.A.ID+" and "+c.B.ID+" confounded")
	}
	return lines
}

func TestEffectsFindsSingleChanges(t *testing.T) {
	const together = "0 and 1 confounded"
	tests := []struct {
		name   string
		setups []string
		want   []string
	}{
		{"a flag", []string{"n=16 port=1", "n=8 port=2"}, []string{"n 8 → 16 ×1"}},
		{"a sweep goes step by step", []string{"u=0.9", "u=0.85", "u=0.95"}, []string{"u 0.85 → 0.9 ×1", "u 0.9 → 0.95 ×1"}},
		{"a flag added", []string{"a=1 eager=true", "a=1"}, []string{"eager not set → true ×1"}},
		{"a grid", []string{"a=1 b=1", "a=1 b=2", "a=2 b=1", "a=2 b=2"}, []string{"b 1 → 2 ×2", "a 1 → 2 ×2"}},
		{"no run counts twice", []string{"a=1", "a=1", "a=1", "a=2", "a=2"}, []string{"a 1 → 2 ×2"}},
		{"a JSON flag added", []string{"a=1", "a=1 spec.method=mtp spec.n=3"}, []string{"spec not set → method=mtp, n=3 ×1"}},
		{"one key of it", []string{"spec.method=mtp spec.n=1", "spec.method=mtp spec.n=3"}, []string{"spec.n 1 → 3 ×1"}},
		{"two keys of it", []string{"spec.method=eagle spec.n=1", "spec.method=mtp spec.n=3"}, []string{"spec method=eagle, n=1 → method=mtp, n=3 ×1"}},
		{"two variables", []string{"a=1", "a=1 env.A=1 env.B=1"}, []string{together}},
		{"two flags", []string{"a=1 b=1", "a=2 b=2"}, []string{together}},
		{"a version with its image", []string{"a=1 engine.version=0.10.0 engine.build=y", "a=1 engine.version=0.9.2 engine.build=x"},
			[]string{"Engine version 0.9.2 → 0.10.0 ×1"}},
		{"commits go by date", []string{"a=1 engine.version=abc1234 date=2026-02-01", "a=1 engine.version=fed4321 date=2026-01-01"},
			[]string{"Engine version fed4321 → abc1234 ×1"}},
		{"a quantization with its weights", []string{"a=1 model.name=m-FP8 engine.quantization=FP8", "a=1 model.name=m engine.quantization=BF16"},
			[]string{"Quantization BF16 → FP8 ×1"}},
		{"one that only the name tells", []string{"a=1 model.name=m", "a=1 model.name=m-GPTQ-Int4"}, []string{"Model m → m-GPTQ-Int4 ×1"}},
		{"a power limit", []string{"a=1 hardware.power_limit_w=350", "a=1 hardware.power_limit_w=250"}, []string{"Power limit (W) 250 → 350 ×1"}},
		{"unknown is no value", []string{"a=1 hardware.power_limit_w=350", "a=1"}, nil},
		{"unknown beside a change", []string{"a=1 hardware.power_limit_w=350", "a=2"},
			[]string{together}},
		{"a file that lacks the only version", []string{"a=1 engine.version=1", "a=2"}, []string{"a 1 → 2 ×1"}},
		{"but not one of several", []string{"a=1 engine.version=1", "a=2", "a=1 engine.version=2"}, []string{
			"Engine version 1 → 2 ×1",
			"1 and 0 confounded",
		}},
		{"no launch settings", []string{"engine.version=1", "engine.version=2", "engine.version=2 a=1"}, nil},
		{"twins", []string{"cache-type-k=f16 cache-type-v=f16", "cache-type-k=q8_0 cache-type-v=q8_0"}, []string{"cache-type-k + cache-type-v f16 → q8_0 ×1"}},
		{"flags that always go together", []string{"a=1 b=5", "a=2 b=6", "a=3 b=7"}, []string{"a + b 1 / 5 → 2 / 6 ×1", "a + b 2 / 6 → 3 / 7 ×1"}},
		{"an own setting", []string{"own.pcie=x16", "own.pcie=x4"}, []string{"pcie x4 → x16 ×1"}},
		{"against a run that states nothing", []string{"", "own.ep=true"}, []string{"ep not set → true ×1"}},
		{"one that restates a flag", []string{"own.n=1 seqs=1", "own.n=2 seqs=2"}, []string{"n 1 → 2 ×1"}},
		{"names that say more changed", []string{"a=1 variant=rocm6", "a=2 variant=rocm7"}, nil},
		{"each with its namesake", []string{"a=1 variant=rocm6", "a=1 variant=rocm7", "a=2 variant=rocm7", "a=2 variant=vulkan"}, []string{"a 1 → 2 ×1"}},
		{"names that say what changed", []string{"ub=1 variant=ub1", "ub=2 variant=ub2"}, []string{"ub 1 → 2 ×1"}},
		{"together with the nearest version", []string{"a=1 engine.version=2 date=2026-01-01", "a=1 engine.version=1 date=2026-01-02", "a=2 engine.version=3 date=2026-01-03"},
			[]string{"Engine version 1 → 2 ×1", "0 and 2 confounded"}},
		{"other models, cards and tools", []string{"a=1", "a=2 model.name=n", "a=3 hardware.gpu=H100", "a=4 tool=other"}, nil},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			got := findingLines(effects.Find(tunedRuns(test.setups...), threshold))
			slices.Sort(got)
			if want := slices.Sorted(slices.Values(test.want)); !slices.Equal(got, want) {
				t.Errorf("got  %q\nwant %q", got, want)
			}
		})
	}
}

func TestEffectSentences(t *testing.T) {
	type runs = []*run.Run
	var models runs
	for i := range 15 {
		model, gain := "model.name=m"+strconv.Itoa(i), 120.0
		if i == 0 {
			gain = 50
			models = append(models, tuned("rare", model+" fa=0 rare=1", 900))
		}
		models = append(models, tuned("off", model+" fa=0", 100), tuned("on", model+" fa=1", gain))
	}
	for _, test := range []struct {
		name string
		runs runs
		want []string
	}{
		{"a sweep counts whole", runs{
			tuned("a", "n=1", 100), tuned("b", "n=2", 115), tuned("c", "n=4", 132), tuned("d", "n=8", 152), tuned("e", "n=1 kv=fp8", 120),
		}, []string{"2 settings changed alone, in 4 pairs of runs. The largest effect is that of n: decode is 52.0% faster with 8 (the fastest) than with 1 (the slowest), in a single pair."}},
		{"the best need not be at an end", runs{tuned("a", "b=x", 100), tuned("b", "b=y", 150), tuned("c", "b=z", 75), tuned("d", "b=zz", 148)},
			[]string{"100.0% faster with y (among the fastest) than with z (the slowest)", "with y (among the fastest)"}},
		{"one model is not the headline", models, []string{
			"Of those measured widely, the largest effect is that of fa: decode is 20.0% faster with 1 than with 0, as the median of 15 setups, of which 14 agree.",
			"The exception is m0 (−50.0%).",
		}},
		{"models that disagree", runs{tuned("a", "n=1", 100), tuned("b", "n=2", 150), tuned("c", "n=1 model.name=o", 100), tuned("d", "n=2 model.name=o", 80)},
			[]string{"depends on the setup: faster with 2 than with 1 on 1 of 2 setups and slower on 1"}},
		{"a change and its reverse", runs{
			tuned("a", "a=1 engine.version=abc1234 date=2026-01-01", 100), tuned("b", "a=1 engine.version=fed4321 date=2026-01-02", 125),
			tuned("c", "a=1 model.name=o engine.version=fed4321 date=2026-01-03", 125), tuned("d", "a=1 model.name=o engine.version=abc1234 date=2026-01-04", 100),
		}, []string{"the engine version: decode is 25.0% faster with fed4321 than with abc1234, as the median of 2 setups, all of which agree."}},
		{"a crossover", runs{tuned("a", "a=1", 100, 200), tuned("b", "a=1 mtp=true", 160, 120)},
			[]string{"decode is mixed: 60.0% faster with it than without it at 1 request, but 40.0% slower at 2 requests"}},
		{"capacity", runs{tuned("a", "a=1", 100, 0), tuned("b", "a=1 kv=fp8", 90, 200)},
			[]string{"decode is 10.0% slower with fp8 than without it, in a single pair; with fp8, 1 cell is gained."}},
	} {
		f := effects.Find(test.runs, threshold)
		got := strings.Join(append(effects.RankingSentences(f.Settings[0].Rankings[0], threshold), effects.Sentence(f)), " ")
		for _, want := range test.want {
			if !strings.Contains(got, want) {
				t.Errorf("%s:\ngot  %s\nwant %s", test.name, got, want)
			}
		}
	}
}

// Diff, effects and history give one answer about what changed, and the index
// finds what comparing all pairs would.
func TestAllAnswersAgreeOnWhatChanged(t *testing.T) {
	settings := rapid.Custom(func(t *rapid.T) string {
		one := func(choices ...string) string { return " " + rapid.SampledFrom(choices).Draw(t, "") }
		return "port=1" + one("", "a=1", "a=2") + one("", "own.pcie=x4") + one("", "spec.method=mtp spec.n=1", "spec.method=mtp spec.n=3") +
			one("engine.version=1 engine.build=x image=x", "engine.version=2 engine.build=y image=y", "engine.version=2 engine.build=z image=z") +
			one("engine.quantization=BF16", "engine.quantization=BF16", "engine.quantization=FP8 model.name=m-FP8")
	})
	rapid.Check(t, func(t *rapid.T) {
		runs := tunedRuns(rapid.SliceOfNDistinct(settings, 2, 12, rapid.ID).Draw(t, "setups")...)
		checkNoneIsMissed(t, runs, checkEffects(t, runs))
		checkHistories(t, runs)
	})
}

func changes(a, b *run.Run) []setup.Pair { return setup.Diff(setup.Of(a), setup.Of(b)).Changes }

// checkEffects returns each setting's name joined with the id of each run behind it.
func checkEffects(t *rapid.T, runs []*run.Run) map[string]bool {
	f, found := effects.Find(runs, threshold), map[string]bool{}
	for _, setting := range f.Settings {
		for _, step := range setting.Steps(threshold) {
			for _, pair := range step.Pairs {
				want, names := changes(pair.A, pair.B), []string{}
				for _, p := range want {
					names = append(names, setup.Flag(p.Group, p.Name))
				}
				if strings.Join(slices.Sorted(slices.Values(names)), " + ") != setting.Name || len(want) == 1 && want[0] != step.Change {
					t.Fatalf("%s %v rests on a pair that differs in %v", setting.Name, step.Change, want)
				}
				found[setting.Name+pair.A.ID], found[setting.Name+pair.B.ID] = true, true
			}
		}
	}
	for _, c := range f.Confounded {
		if want := changes(c.A, c.B); len(want) < 2 || !slices.Equal(c.Changes, want) {
			t.Fatalf("%v changed together, but the diff has %v", c.Changes, want)
		}
	}
	return found
}

func checkNoneIsMissed(t *rapid.T, runs []*run.Run, found map[string]bool) {
	for _, a := range runs {
		for _, b := range runs {
			c := changes(a, b)
			if len(c) != 1 {
				continue
			}
			// Two builds of one version compete for a partner, as no run counts twice.
			if name := setup.Flag(c[0].Group, c[0].Name); !found[name+a.ID] && (name != setup.SettingVersion || !found[name+b.ID]) {
				t.Fatalf("no effect has run %s, which differs from %s in %v alone", a.ID, b.ID, c)
			}
		}
	}
}

func checkHistories(t *rapid.T, runs []*run.Run) {
	for _, h := range history.Find(runs, diff.Rules{Threshold: threshold}) {
		for _, e := range h.Entries {
			if e.Step == nil {
				continue
			}
			described := func(p setup.Pair) bool { return p.Group.Described() }
			if want := changes(e.Step.A, e.Run); want[0].Name != setup.SettingVersion || slices.ContainsFunc(want[1:], described) || !slices.Equal(e.Step.Changes, want) {
				t.Fatalf("a history has %v where the diff has %v", e.Step.Changes, want)
			}
		}
	}
}

// fleet returns n runs of 40 cells over some models, 5 cards and 30 settings.
func fleet(n, models int) []*run.Run {
	random := rand.New(rand.NewPCG(1, 2))
	runs := make([]*run.Run, n)
	for i := range runs {
		r := tuned(fmt.Sprintf("run-%05d", i), fmt.Sprintf(
			"date=2026-%02d-%02d model.name=m%d hardware.gpu=G%d engine.version=0.%d.0 seqs=%d kv=%d",
			1+i%12, 1+i%28, random.IntN(models), random.IntN(5), random.IntN(5), random.IntN(3), random.IntN(2)))
		speed := 80 + 40*random.Float64()
		for cell := range 40 {
			r.Measurements = append(r.Measurements, served(1<<(cell%8), cell/8<<14, speed/float64(1+cell%8)))
		}
		runs[i] = r
	}
	return runs
}

func BenchmarkAnswers(b *testing.B) {
	for _, size := range []struct{ runs, models int }{{1000, 10}, {10_000, 100}, {10_000, 1}} {
		runs := fleet(size.runs, size.models)
		bench := func(name string, answer func()) {
			b.Run(fmt.Sprintf("%s/runs=%d/models=%d", name, size.runs, size.models), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					answer()
				}
			})
		}
		bench("pick", func() { pick.Rank(runs, pick.Demand{Users: 6, Context: 20_000, MinTPS: 25}) })
		bench("effects", func() { effects.Find(runs, threshold) })
		bench("history", func() { history.Find(runs, diff.Rules{Threshold: threshold}) })
		bench("capacity", func() {
			for _, r := range runs {
				pick.Ladders(r)
			}
		})
	}
}
