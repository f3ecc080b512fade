package pick

import (
	"slices"
	"strings"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

// Matching returns the runs on the model and the GPU that someone typed. An
// empty text matches every run.
func Matching(runs []*run.Run, model, gpu string) []*run.Run {
	typed := &run.Run{Model: run.Model{Name: model}, Hardware: run.Hardware{GPU: gpu}}
	card := setup.GPU
	if setup.GPUCount(typed) > 1 {
		card = setup.Machine
	}
	isModel, isCard := matcher(runs, model, setup.Model(typed), setup.Model), matcher(runs, gpu, card(typed), card)
	return slices.DeleteFunc(slices.Clone(runs), func(r *run.Run) bool { return !isModel(r) || !isCard(r) })
}

// matcher accepts the runs with the typed name or, when no run has exactly that,
// those whose name contains it. So "RTX 3090" leaves out a 3090 Ti that "3090" finds.
func matcher(runs []*run.Run, text string, typed setup.Name, nameOf func(*run.Run) setup.Name) func(*run.Run) bool {
	if text == "" {
		return func(*run.Run) bool { return true }
	}
	exactly := func(r *run.Run) bool { return typed.Key != "" && nameOf(r).Key == typed.Key }
	if slices.ContainsFunc(runs, exactly) {
		return exactly
	}
	part := strings.Join(setup.Words(text), "")
	return func(r *run.Run) bool {
		return part != "" && strings.Contains(strings.Join(setup.Words(nameOf(r).Label), ""), part)
	}
}
