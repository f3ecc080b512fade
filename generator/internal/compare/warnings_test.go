package compare

import (
	"slices"
	"strings"
	"testing"

	"benchsite/generator/internal/run"
)

func TestModelAndPowerLimitWarn(t *testing.T) {
	a, b := runAtSpeeds(1), runAtSpeeds(1)
	a.Model.Name, a.Hardware.PowerLimitW = "small", run.Of(350)
	b.Model.Name, b.Hardware.PowerLimitW = "large", run.Of(250)
	want := []string{"The models differ: small in A, large in B.", "The power limits differ: 350 W in A, 250 W in B."}
	if got := Diff(a, b, 5).Warnings; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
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
