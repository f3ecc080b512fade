package compare

import (
	"slices"
	"strings"
	"testing"

	"benchsite/generator/internal/run"
)

// launchOf returns a run with the launch settings "name=value", given in order.
func launchOf(flags ...string) *run.Run {
	r := &run.Run{}
	for _, flag := range flags {
		name, value, _ := strings.Cut(flag, "=")
		r.Launch.Settings = append(r.Launch.Settings, run.Setting{Name: name, Value: value, Incidental: name == "port"})
	}
	return r
}

func TestDiffSettings(t *testing.T) {
	with := func(r *run.Run, engine run.Engine) *run.Run {
		r.Engine = engine
		return r
	}
	serving := func(repo, revision string) *run.Run {
		r := launchOf("model=" + repo)
		r.Model = run.Model{Repo: repo, Revision: revision}
		return r
	}
	tests := []struct {
		name             string
		a, b             *run.Run
		changed, unknown []string
	}{
		{"changed, added and removed", launchOf("a=1", "b=1", "c=1"), launchOf("b=2", "c=1", "d=1"), []string{"a", "b", "d"}, nil},
		{"incidental", launchOf("a=1", "port=1"), launchOf("a=1", "port=2"), nil, nil},
		{"a model counts once", serving("a/small", "1"), serving("b/large", "2"), []string{SettingModel}, nil},
		{"one model from two owners", serving("a/small", "1"), serving("b/small", "1"), []string{SettingRepo}, nil},
		{"no launch is unknown", launchOf("a=1"), launchOf(), nil, []string{"a"}},
		{
			"spellings",
			&run.Run{Hardware: run.Hardware{GPU: "NVIDIA GeForce RTX 3090", VRAMGB: run.Of(23.99)}, Engine: run.Engine{Name: "vLLM", Version: "v0.9"}},
			&run.Run{Hardware: run.Hardware{GPU: "rtx 3090", VRAMGB: run.Of(24)}, Engine: run.Engine{Name: "vllm", Version: "0.9"}},
			nil, nil,
		},
		{
			"stated on one side", &run.Run{Hardware: run.Hardware{PowerLimitW: run.Of(300)}}, &run.Run{},
			nil, []string{SettingPowerLimit},
		},
		{
			"an image counts once",
			with(launchOf("image=x:1"), run.Engine{Build: "x:1"}), with(launchOf("image=x:2"), run.Engine{Build: "x:2"}),
			[]string{SettingBuild}, nil,
		},
		{
			"equal values by chance count twice",
			with(launchOf("seqs=1"), run.Engine{Version: "1"}), with(launchOf("seqs=2"), run.Engine{Version: "2"}),
			[]string{SettingVersion, "seqs"}, nil,
		},
	}
	names := func(pairs []SettingPair) (list []string) {
		for _, p := range pairs {
			list = append(list, p.Name)
		}
		return list
	}
	for _, tt := range tests {
		d := DiffSettings(tt.a, tt.b)
		if !slices.Equal(names(d.Changed), tt.changed) || !slices.Equal(names(d.Unknown), tt.unknown) {
			t.Errorf("%s: changed %q and unknown %q", tt.name, names(d.Changed), names(d.Unknown))
		}
	}
}

func TestModelAndPowerLimitWarn(t *testing.T) {
	a, b := runAtSpeeds(1), runAtSpeeds(1)
	a.Model.Name, a.Hardware.PowerLimitW = "small", run.Of(350)
	b.Model.Name, b.Hardware.PowerLimitW = "large", run.Of(250)
	want := []string{"The models differ: small in A, large in B.", "The power limits differ: 350 W in A, 250 W in B."}
	if got := Diff(a, b, 5).Warnings; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
