package compare

import (
	"fmt"
	"slices"
	"strings"

	"benchsite/generator/internal/units"
)

// This is the English that effects and histories have yet to get from package words.

func (d *Difference) warnings() (list []string) {
	formats := map[CaveatKind]string{
		ModelsDiffer:    "The models differ: %s in A, %s in B.",
		PowerDiffers:    "The power limits differ: %s W in A, %s W in B.",
		ToolsDiffer:     "The tools differ: %s in A, %s in B. Each has its own prompts and its own way to count.",
		OutputsDiffer:   "The output lengths differ: %s tokens in A, %s in B.",
		WorkloadsDiffer: "The workloads differ: %s in A, %s in B.",
		CachesDiffer:    "The prompt cache was %s in A and %s in B, which changes TTFT most.",
	}
	for _, c := range d.Caveats() {
		switch {
		case c.Kind == SuspectsLeftOut:
			list = append(list, "Left out as suspect: "+units.Count(c.Cells, "cell")+" ("+brief(slices.Concat(c.A, c.B))+").")
		case formats[c.Kind] != "":
			list = append(list, fmt.Sprintf(formats[c.Kind], brief(c.A), brief(c.B)))
		}
	}
	return list
}

// Text writes a change as a table shows it.
func (c Change) Text() string {
	percent, known := c.Percent.Get()
	switch {
	case c.Verdict == Incomparable:
		return units.Missing
	case !known:
		return string(c.Verdict)
	case c.Verdict == Same:
		return units.Change(percent)
	case percent > 0:
		return "▲ " + units.Change(percent)
	}
	return "▼ " + units.Change(percent)
}

func joinAnd(list []string) string {
	last := len(list) - 1
	if last < 1 {
		return strings.Join(list, "")
	}
	return strings.Join(list[:last], ", ") + " and " + list[last]
}

func brief(list []string) string {
	const most = 4
	if len(list) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(list[:most-1], " / "), len(list)-most+1)
	}
	return strings.Join(list, " / ")
}
