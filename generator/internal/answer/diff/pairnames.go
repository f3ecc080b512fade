package diff

import (
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

// PairNames names two runs by what tells them apart.
func PairNames(a, b *run.Run) (nameA, nameB string) {
	labels := setup.Labels([]*run.Run{a, b})
	return labels[0], labels[1]
}
