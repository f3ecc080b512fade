package merging

import (
	"maps"
	"slices"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/grouping"
	"benchsite/generator/internal/model/run"
)

// mergeScores returns the scores of a draft. Where its parts differ in one, it
// was measured again, and the median of the different values stands for it.
func mergeScores(d *grouping.Draft) map[string]float64 {
	samples := map[string][]float64{}
	for _, p := range d.All() {
		scores := map[string]float64{}
		maps.Copy(scores, p.Run.Scores)
		for _, layer := range slices.Backward(p.Layers) {
			maps.Copy(scores, layer.Stated.Scores)
		}
		for name, v := range scores {
			samples[name] = lists.AppendNew(samples[name], v)
		}
	}
	if len(samples) == 0 {
		return nil
	}
	scores := make(map[string]float64, len(samples))
	for _, name := range slices.Sorted(maps.Keys(samples)) {
		values := slices.Sorted(slices.Values(samples[name]))
		if scores[name] = run.Median(values).Or(0); len(values) > 1 {
			d.Notef("Its score %s has the values %v, so their median is shown.", name, values)
		}
	}
	return scores
}
