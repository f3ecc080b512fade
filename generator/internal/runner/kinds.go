package runner

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"benchsite/generator/internal/deliver/output"
	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/runner/prompt"
)

// defaultKind is the kind of every prefill cell, and of a cell that names none.
var defaultKind = prompt.Prose.Name

func kindOf(cell *run.Measurement) string { return cmp.Or(cell.Workload, defaultKind) }

// kindsOf lists the kinds of prompt in a run's decode cells.
func kindsOf(cells []run.Measurement) []string {
	var kinds []string
	for i := range cells {
		if cells[i].Phase == run.Decode {
			kinds = append(kinds, kindOf(&cells[i]))
		}
	}
	return distinct(kinds)
}

// nameWorkloads makes each decode cell's kind its workload. Prose alone goes
// unnamed, so that its cells match those of any other run.
func nameWorkloads(cells []run.Measurement) {
	named := !slices.Equal(kindsOf(cells), []string{defaultKind})
	for i := range cells {
		cell := &cells[i]
		cell.Workload = kindOf(cell)
		if !named || cell.Phase != run.Decode {
			cell.Workload = ""
		}
		for j := range cell.Repeats {
			cell.Repeats[j].Workload = cell.Workload
		}
	}
}

// promptsOf returns a cell's prompts, or nil if they are the user's and were not given again.
func (s *session) promptsOf(cell *run.Measurement) *prompt.Kind {
	return cmp.Or(prompt.Generated[kindOf(cell)], s.own[cell.Workload])
}

// asksFor reports whether the benchmark names a cell's prompts.
func (s *session) asksFor(cell *run.Measurement) bool {
	return slices.ContainsFunc(s.Prompts, func(source string) bool { return config.PromptName(source) == kindOf(cell) })
}

// canMeasure reports whether a cell's prompts can be had. The user's are not saved.
func (s *session) canMeasure(cell *run.Measurement) bool {
	return prompt.Generated[kindOf(cell)] != nil || s.asksFor(cell)
}

// readPrompts reads the files among the benchmark's prompts.
func (s *session) readPrompts() error {
	s.own = map[string]*prompt.Kind{}
	for _, source := range s.Prompts {
		if prompt.Generated[source] != nil {
			continue
		}
		for _, published := range []string{"static", "content"} {
			// A link in the folder is published, and so is the file that a link elsewhere leads to.
			if dir := filepath.Join(s.Site, published); output.Holds(dir, filepath.Dir(source)) || output.Holds(dir, source) {
				return fmt.Errorf("%s would be published with the site; move it out of %s", source, dir)
			}
		}
		kind, err := prompt.ReadFile(config.PromptName(source), source)
		if err != nil {
			return err
		}
		s.own[kind.Name] = kind
	}
	return nil
}

func promptFile(kind *prompt.Kind) run.PromptFile {
	return run.PromptFile{Workload: kind.Name, Prompts: kind.Tasks(), Fingerprint: kind.Fingerprint}
}

// savedFile returns the file of prompts that the saved run has for a workload.
func (s *session) savedFile(workload string) (run.PromptFile, bool) {
	if saved := s.folder.saved; saved != nil {
		for _, file := range saved.Resume.PromptFiles {
			if file.Workload == workload {
				return file, true
			}
		}
	}
	return run.PromptFile{}, false
}
