package setup

import (
	"slices"
	"strings"
	"testing"

	"benchsite/generator/internal/model/run"
)

// launchOf returns a run with the launch settings "name=value", given in order.
func launchOf(flags ...string) *run.Run {
	r := &run.Run{}
	for _, flag := range flags {
		name, value, _ := strings.Cut(flag, "=")
		r.Launch.Settings = append(r.Launch.Settings, run.Setting{Name: name, Value: value, Incidental: name == "port", Open: strings.HasPrefix(value, "$")})
	}
	return r
}

func TestDiff(t *testing.T) {
	with := func(r *run.Run, engine run.Engine) *run.Run {
		r.Engine = engine
		return r
	}
	serving := func(repo, revision string) *run.Run {
		r := launchOf("model=" + repo)
		r.Model = run.Model{Repo: repo, Revision: revision}
		return r
	}
	owning := func(r *run.Run, name, value string) *run.Run {
		r.Settings = []run.Setting{{Name: name, Value: value}}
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
		{"a JSON flag is added", launchOf("a=1"), launchOf("a=1", "spec.method=mtp", "spec.n=3"), []string{"spec"}, nil},
		{"one of its keys changes", launchOf("spec.method=mtp", "spec.n=1"), launchOf("spec.method=mtp", "spec.n=3"), []string{"spec.n"}, nil},
		{"variables count apart", launchOf("a=1"), launchOf("a=1", "env.X=1", "env.Y=1"), []string{"env.X", "env.Y"}, nil},
		{"an open value equals nothing", launchOf("tp=$TP"), launchOf("tp=$TP"), nil, []string{"tp"}},
		{"an own setting needs no launch", &run.Run{}, owning(&run.Run{}, "pcie", "x4"), []string{"pcie"}, nil},
		{"a sweep's value and its flag", owning(launchOf("ctk=f16"), "kv", "f16"), owning(launchOf("ctk=q8"), "kv", "q8"), []string{"kv"}, nil},
		{
			"a version and its image",
			with(launchOf("image=x:1"), run.Engine{Version: "1", Build: "x:1"}), with(launchOf("image=x:2"), run.Engine{Version: "2", Build: "x:2"}),
			[]string{SettingVersion}, nil,
		},
		{
			"a quantization and its name",
			with(serving("a/m-fp8", ""), run.Engine{Quantization: "fp8"}), with(serving("a/m-awq", ""), run.Engine{Quantization: "awq"}),
			[]string{SettingQuantization}, nil,
		},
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
	names := func(pairs []Pair) (list []string) {
		for _, p := range pairs {
			list = append(list, p.Name)
		}
		return list
	}
	for _, tt := range tests {
		d := Diff(Of(tt.a), Of(tt.b))
		if !slices.Equal(names(d.Changes), tt.changed) || !slices.Equal(names(d.Unknown), tt.unknown) {
			t.Errorf("%s: changed %q and unknown %q", tt.name, names(d.Changes), names(d.Unknown))
		}
	}
}

func TestSweptFlagSharesItsVariablesRow(t *testing.T) {
	swept := func(np, ctx string) *Setup {
		r := launchOf("ctx-size="+ctx, "parallel="+np)
		r.Settings = []run.Setting{{Name: "np", Value: np}}
		return Of(r)
	}
	d := Diff(swept("2", "2048"), swept("4", "4096"))
	var rows []string
	for _, p := range d.Rows() {
		rows = append(rows, p.Label+": "+p.A+" "+p.B)
	}
	if want := []string{"np, parallel: 2 4", "ctx-size: 2048 4096"}; !slices.Equal(rows, want) {
		t.Errorf("got %q, want %q", rows, want)
	}
}

func TestNamesDifferUnlessAChangeExplainsThem(t *testing.T) {
	for _, tt := range []struct {
		a, b   string
		differ bool
	}{
		{"rocm7.1", "rocm7.1", false},
		{"rocm7.1 Q4_K_M", "rocm7.1 Q8_0", false},
		{"rocm7.1 Q4_K_M", "rocm6.4 Q8_0", true},
		{"rocm7.1", "rocm7.1 hblt0", true},
		{"rocm7.1", "rocm7.1-rocwmma", true},
		{"rocm7.1.1", "rocm7.1", true},
		{"rocm6.4", "rocm4.6", true},
	} {
		a := &run.Run{Variant: tt.a, Engine: run.Engine{Quantization: "Q4_K_M"}}
		b := &run.Run{Variant: tt.b, Engine: run.Engine{Quantization: "Q8_0"}}
		if got := Diff(Of(a), Of(b)).NamesDiffer; got != tt.differ {
			t.Errorf("%q and %q: %v", tt.a, tt.b, got)
		}
	}
}

func TestAnAbbreviationExplainsAName(t *testing.T) {
	for _, tt := range []struct {
		a, b, flagA, flagB string
		differ             bool
	}{
		{"tp1", "tp2", "tensor-parallel-size=1", "tensor-parallel-size=2", false},
		{"tp1", "tp4", "tensor-parallel-size=1", "tensor-parallel-size=2", true},
		{"dp1", "dp2", "tensor-parallel-size=1", "tensor-parallel-size=2", true},
		{"fa0", "fa1", "flash-attn=off", "flash-attn=on", false},
		{"nofa", "fa", "flash-attn=false", "flash-attn=true", false},
		{"nomtp", "mtp", "spec.method=none", "spec.method=mtp", false},
		{"rocm", "rocm ub1024", "ubatch-size=512", "ubatch-size=1024", false},
		{"rocm", "vulkan ub1024", "ubatch-size=512", "ubatch-size=1024", true},
	} {
		a, b := launchOf(tt.flagA), launchOf(tt.flagB)
		a.Variant, b.Variant = tt.a, tt.b
		if got := Diff(Of(a), Of(b)).NamesDiffer; got != tt.differ {
			t.Errorf("%q and %q: %v", tt.a, tt.b, got)
		}
	}
}
