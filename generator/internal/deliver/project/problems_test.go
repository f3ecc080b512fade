package project

import (
	"slices"
	"strings"
	"testing"

	"benchsite/generator/internal/base/diag"
)

func TestOneWarningIsPrintedOnlyAFewTimes(t *testing.T) {
	warnings := slices.Repeat([]*diag.Problem{{What: "odd", Warning: true}}, 9)
	faults := slices.Repeat([]*diag.Problem{{What: "broken"}}, 5)
	var got strings.Builder
	Report(&got, slices.Concat(warnings, faults)...)
	if want := strings.Repeat("warning: odd\n", 3) + "  and 6 more like this\n" + strings.Repeat("broken\n", 5); got.String() != want {
		t.Errorf("got\n%swant\n%s", &got, want)
	}
}
