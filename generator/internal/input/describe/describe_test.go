package describe

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"benchsite/generator/internal/input/catalog"
	"benchsite/generator/internal/input/formats/readtest"
	"benchsite/internal/filetree"
)

func TestAGuessKeepsEveryFigure(t *testing.T) {
	t.Parallel()
	before := tally{valid: 10, suspect: 2}
	for name, c := range map[string]struct {
		after tally
		want  bool
	}{
		"the same":           {before, true},
		"one less suspect":   {tally{valid: 11, suspect: 1}, true},
		"one lost or folded": {tally{valid: 9, suspect: 2}, false},
		"one made suspect":   {tally{valid: 9, suspect: 3}, false},
		"one counted twice":  {tally{valid: 11, suspect: 2}, false},
		"a new error":        {tally{valid: 10, suspect: 2, errors: 1}, false},
	} {
		if got := c.after.keeps(before); got != c.want {
			t.Errorf("%s: keeps = %v, want %v", name, got, c.want)
		}
	}
}

func TestAGuessKeepsGoodRecordedNames(t *testing.T) {
	t.Parallel()
	const ant, bee = "acme/Ant-8B", "zeta/Bee-14B"
	for name, models := range map[string]map[string]string{
		"paths that say less": {"acme-ant": ant, "zeta-bee": bee},
		"paths that say more": {"0714-ant-8b-cold/r": ant, "0715-ant-8b-warm-up-first/r": ant, "0716-bee-14b/r": bee},
	} {
		dir, tree := t.TempDir(), filetree.Tree{}
		for stem, model := range models {
			tree["results/"+stem+".json"] = strings.ReplaceAll(readtest.Fixture(t, "vllm.jsonl"), "acme/Tiny-8B", model)
		}
		filetree.Write(t, dir, tree)
		opts := catalog.Options{Results: filepath.Join(dir, "results"), Site: dir}
		found, err := catalog.Load(t.Context(), opts)
		if err != nil {
			t.Fatal(err)
		}
		guess, err := Guess(t.Context(), opts, found)
		if err != nil || len(guess.Runs) == 0 {
			t.Fatalf("%s: %d runs, %v", name, len(guess.Runs), err)
		}
		for _, r := range guess.Runs {
			if model := r.Model.Label(); model != "Ant-8B" && model != "Bee-14B" {
				t.Errorf("%s: a model is called %q under %s", name, model, guess.Rules)
			}
		}
	}
}

func TestAGuessNeverMergesTwoModels(t *testing.T) {
	t.Parallel()
	dir, tree := t.TempDir(), filetree.Tree{}
	for _, folder := range []string{"old", "new"} {
		for i, model := range []string{"acme/Ant-8B", "zeta/Bee"} {
			tree[fmt.Sprintf("results/%s/%s.json", folder, []string{"first", "second"}[i])] =
				strings.ReplaceAll(readtest.Fixture(t, "vllm.jsonl"), "acme/Tiny-8B", model)
		}
	}
	filetree.Write(t, dir, tree)
	opts := catalog.Options{Results: filepath.Join(dir, "results"), Site: dir, Defaults: apart}
	single, err := catalog.Load(t.Context(), opts)
	if err != nil || mixesModels(single, filesOf(single)) {
		t.Fatalf("files that are apart mix models, or %v", err)
	}
	opts.Defaults = "[[match]]\nfiles = '{age}/{workload}.json'\nmerge = true\nmodel.name = 'all'\n"
	merged, err := catalog.Load(t.Context(), opts)
	if err != nil || !mixesModels(merged, filesOf(single)) {
		t.Errorf("a rule that merges each folder mixes no models, or %v", err)
	}
}
