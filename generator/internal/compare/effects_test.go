package compare

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"benchsite/generator/internal/run"
	"benchsite/generator/internal/setup"
)

// tuned returns a run with one cell for each speed, at 1, 2, 4... requests. A
// speed of 0 is over capacity. Settings are "name=value", by their names in [Settings].
func tuned(id, settings string, speeds ...float64) *run.Run {
	r := &run.Run{ID: id, Model: run.Model{Name: "m"}, Hardware: run.Hardware{GPU: "RTX 3090"}, Engine: run.Engine{Name: "vllm"}}
	fields := map[string]*string{
		"date": &r.Date, "tool": &r.Tool.Name, setup.SettingModel: &r.Model.Name, setup.SettingGPU: &r.Hardware.GPU, setup.SettingDriver: &r.Hardware.Driver,
		setup.SettingVersion: &r.Engine.Version, setup.SettingBuild: &r.Engine.Build, setup.SettingQuantization: &r.Engine.Quantization,
	}
	for setting := range strings.FieldsSeq(settings) {
		name, value, _ := strings.Cut(setting, "=")
		if field, ok := fields[name]; ok {
			*field = value
		} else if name == setup.SettingPowerLimit {
			watts, _ := strconv.ParseFloat(value, 64)
			r.Hardware.PowerLimitW = run.Positive(watts)
		} else {
			r.Launch.Settings = append(r.Launch.Settings, run.Setting{Name: name, Value: value, Incidental: name == "port"})
		}
	}
	slices.SortFunc(r.Launch.Settings, func(a, b run.Setting) int { return strings.Compare(a.Name, b.Name) })
	for i, speed := range speeds {
		cell := decodeAt(0, 1<<i, speed)
		if speed == 0 {
			cell = inStatus(cell, run.OverCapacity)
		}
		r.Measurements = append(r.Measurements, cell)
	}
	return r
}

func findingLines(f *Findings) []string {
	var lines []string
	for _, setting := range f.Settings {
		for _, e := range setting.Effects {
			lines = append(lines, fmt.Sprintf("%s ×%d", e.SettingChange, len(e.Pairs)))
		}
	}
	for _, c := range f.Confounded {
		lines = append(lines, c.Reason())
	}
	return lines
}

func TestEffectsFindsSingleChanges(t *testing.T) {
	const together = "2 settings changed together, so the effect cannot be pinned on one setting."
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
		{"two keys of it", []string{"spec.method=eagle spec.n=1", "spec.method=mtp spec.n=3"}, []string{together}},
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
			[]string{"1 setting changed and only one of the runs records Power limit (W), so the effect cannot be pinned on one setting."}},
		{"a file that lacks the only version", []string{"a=1 engine.version=1", "a=2"}, []string{"a 1 → 2 ×1"}},
		{"but not one of several", []string{"a=1 engine.version=1", "a=2", "a=1 engine.version=2"}, []string{
			"Engine version 1 → 2 ×1",
			"1 setting changed and only one of the runs records Engine version, so the effect cannot be pinned on one setting.",
		}},
		{"no launch settings", []string{"engine.version=1", "engine.version=2", "engine.version=2 a=1"}, nil},
		{"other models, cards and tools", []string{"a=1", "a=2 model.name=n", "a=3 hardware.gpu=H100", "a=4 tool=other"}, nil},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var runs []*run.Run
			for i, subjectName := range test.setups {
				runs = append(runs, tuned(strconv.Itoa(i), subjectName, 100))
			}
			got := findingLines(Effects(runs, DefaultThreshold))
			slices.Sort(got)
			if want := slices.Sorted(slices.Values(test.want)); !slices.Equal(got, want) {
				t.Errorf("got  %q\nwant %q", got, want)
			}
		})
	}
}

func TestEffectFigures(t *testing.T) {
	f := Effects([]*run.Run{
		tuned("a", "dcp=1 mtp=0", 100, 200, 400), tuned("b", "dcp=1 mtp=1", 200, 200, 0),
		tuned("c", "dcp=2 mtp=0", 110, 220, 440), tuned("d", "dcp=2 mtp=1", 123.75, 220, 0),
		tuned("bare", "", 1),
	}, DefaultThreshold)
	if f.Unrecorded != 1 || len(f.Settings) != 2 || f.Settings[0].Name != "mtp" {
		t.Fatalf("got %q and %d unrecorded, want mtp first and 1", findingLines(f), f.Unrecorded)
	}
	mtp, dcp := f.Settings[0].Effects[0], f.Settings[1].Effects[0]
	for got, want := range map[string]string{
		mtp.Overall(): "decode +22.5%, 1 cell lost",
		mtp.Phases[0].Sentence(5): "Decode is faster: +22.5%, with 2 of 2 pairs agreeing, from +6.1% to +41.4%. " +
			"It helps most at 1 request (+50.0%) and least at 2 requests (0.0%).",
		dcp.Overall(): "decode −4.7% (pairs disagree)",
		fmt.Sprintf("%s %s %s in %d", mtp.Cells[0].Verdict, mtp.Cells[1].Verdict, mtp.Cells[2].Verdict, mtp.Cells[2].Lost): "faster same lost in 2",
	} {
		if got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

// The index finds what comparing all pairs would, and nothing else.
func TestEffectsAgreeWithAllPairs(t *testing.T) {
	subjectName := rapid.Custom(func(t *rapid.T) string {
		flag := func(name string) string {
			return rapid.SampledFrom([]string{"", " " + name + "=1", " " + name + "=2"}).Draw(t, name)
		}
		return "port=1" + flag("a") + flag("b") + flag("c")
	})
	rapid.Check(t, func(t *rapid.T) {
		var runs []*run.Run
		for _, settings := range rapid.SliceOfNDistinct(subjectName, 2, 12, rapid.ID).Draw(t, "setups") {
			runs = append(runs, tuned(settings, settings, 100))
		}
		found, want := map[string]bool{}, map[string]bool{}
		for _, setting := range Effects(runs, DefaultThreshold).Settings {
			for _, e := range setting.Effects {
				for _, pair := range e.Pairs {
					if changed := setup.Diff(setup.Of(pair.A), setup.Of(pair.B)).Changed; len(changed) != 1 || changed[0].A != e.From || changed[0].B != e.To {
						t.Fatalf("%s rests on a pair that differs in %v", e.SettingChange, changed)
					}
					found[e.Name+" in "+pair.A.ID], found[e.Name+" in "+pair.B.ID] = true, true
				}
			}
		}
		for _, a := range runs {
			for _, b := range runs {
				if changed := setup.Diff(setup.Of(a), setup.Of(b)).Changed; len(changed) == 1 {
					want[changed[0].Name+" in "+a.ID] = true
				}
			}
		}
		if fmt.Sprint(found) != fmt.Sprint(want) {
			t.Fatalf("found %v, want %v", found, want)
		}
	})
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
			r.Measurements = append(r.Measurements, decodeAt(cell/8<<14, 1<<(cell%8), speed/float64(1+cell%8)))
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
		bench("pick", func() { Pick(runs, Demand{Users: 6, Context: 20_000, MinTPS: 25}) })
		bench("effects", func() { Effects(runs, DefaultThreshold) })
		bench("history", func() { Histories(runs, DefaultThreshold) })
		bench("capacity", func() {
			for _, r := range runs {
				Ladders(r)
			}
		})
	}
}
