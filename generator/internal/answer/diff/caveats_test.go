package diff

import (
	"reflect"
	"testing"

	"benchsite/generator/internal/model/run"
)

func TestModelAndPowerLimitAreCaveats(t *testing.T) {
	a, b := runAtSpeeds(1), runAtSpeeds(1)
	a.Model.Name, a.Hardware.PowerLimitW = "small", run.Of(350)
	b.Model.Name, b.Hardware.PowerLimitW = "large", run.Of(250)
	want := []Caveat{{Kind: ModelsDiffer, A: []string{"small"}, B: []string{"large"}}, {Kind: PowerDiffers, A: []string{"350"}, B: []string{"250"}}}
	if got := New(a, b, 5).Caveats(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}
