package facet

import (
	"testing"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

func TestEqualNumbersKeepOneOrder(t *testing.T) {
	runs := []*run.Run{{Label: "3.10"}, {Label: "3.1"}}
	for range 50 { // The options pass through a map.
		f, _ := newFilter(runs, "label", "Label", func(r *run.Run) []setup.Name { return []setup.Name{{Key: r.Label, Label: r.Label}} })
		if first := f.Options[0].Value; first != "3.1" {
			t.Fatalf("%s comes first", first)
		}
	}
}
