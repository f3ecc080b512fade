package compare

import (
	"reflect"
	"strings"
	"testing"

	"benchsite/generator/internal/run"
)

func TestModelAndPowerLimitAreCaveats(t *testing.T) {
	a, b := runAtSpeeds(1), runAtSpeeds(1)
	a.Model.Name, a.Hardware.PowerLimitW = "small", run.Of(350)
	b.Model.Name, b.Hardware.PowerLimitW = "large", run.Of(250)
	want := []Caveat{{Kind: ModelsDiffer, A: []string{"small"}, B: []string{"large"}}, {Kind: PowerDiffers, A: []string{"350"}, B: []string{"250"}}}
	if got := Diff(a, b, 5).Caveats(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

// launchOf returns a run with the launch settings "name=value", given in order.
func launchOf(flags ...string) *run.Run {
	r := &run.Run{}
	for _, flag := range flags {
		name, value, _ := strings.Cut(flag, "=")
		r.Launch.Settings = append(r.Launch.Settings, run.Setting{Name: name, Value: value, Incidental: name == "port"})
	}
	return r
}
