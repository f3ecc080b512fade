package runner

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/runner/progress"
)

func (s *session) showPlan(p plan) {
	row := func(name string, values ...string) {
		if value := units.Join(", ", values...); value != "" {
			fmt.Fprintf(s.Out, "%-14s %s\n", name, value)
		}
	}
	server := s.info()
	row("Run", s.dir())
	if s.server == nil {
		row("Launch", s.result.Launch.Command)
		row("Server", "not started in a dry run, so the plan is not yet fitted to its limits")
	} else {
		row("Server", strings.TrimSpace(server.Engine+" "+server.Version)+" at "+s.HideSecrets(s.server.Client.Address()))
		row("Model", slices.Compact([]string{s.result.Model.Label(), s.result.Model.Served})...)
		row("Context limit", limit(server.ContextLimit, ""))
		if s.budget() < server.KVBudget {
			server.KVSource += "; more under context parallelism, so no cell is skipped"
		}
		row("KV budget", limit(server.KVBudget, server.KVSource))
		row("Request limit", limit(server.RequestLimit, ""))
		row("Gateway", when(server.Gateway, "its workers' limits are unknown, so no cell is skipped"))
		row("Prompt cache", when(server.CacheOff, "off, so every cell is cold"))
	}
	row("API key", s.key.variable)
	row("Hardware", s.result.Hardware.Label())
	row("Decode", s.Duration.String()+" a cell", "replies of up to "+units.Count(int(s.MaxTokens), "token"),
		"prompts "+strings.ToLower(sharing(s.DistinctPrompts)))
	for _, name := range slices.Sorted(maps.Keys(s.own)) {
		row("Prompts", name+": "+describeFile(promptFile(s.own[name])))
	}

	var estimate time.Duration
	for _, step := range s.estimates(p.steps) {
		estimate += step.Estimate
	}
	s.showMatrix(p.cells)
	if i := slices.IndexFunc(p.cells, func(m run.Measurement) bool { return !m.Status.HasNumbers() && !s.canMeasure(&m) }); i >= 0 {
		fmt.Fprintf(s.Progress, "warning: the cells of %s are left as they are; to measure them, name its file among the prompts again\n", p.cells[i].Workload)
	}
	if p.retried > 0 {
		fmt.Fprintf(s.Out, "Trying again %s that failed or did not seem to fit.\n", units.Count(p.retried, "cell"))
	}
	if cell := s.control(p.steps); cell != nil {
		fmt.Fprintf(s.Out, "A saved cell (%s) is measured again first, and must agree.\n", progress.CellOf(cell))
	}
	if len(p.steps) == 0 {
		fmt.Fprint(s.Out, "Nothing is left to measure.\n")
	} else {
		fmt.Fprintf(s.Out, "%s to take, in about %s.\n\n", units.Count(len(p.steps), "measurement"), progress.Span(estimate))
	}
}

func when(condition bool, text string) string {
	if !condition {
		return ""
	}
	return text
}

func limit(n int, source string) string {
	if n == 0 {
		return "unknown"
	}
	return units.Int(n) + when(source != "", " ("+source+")")
}

func (s *session) showMatrix(cells []run.Measurement) {
	fmt.Fprintf(s.Out, "\n%s\n\n", strings.Join(progress.Matrix(cells, progress.Cell{}), "\n"))
}

func (s *session) showResult() {
	s.showMatrix(s.result.Measurements)
	for _, warning := range s.result.Warnings {
		fmt.Fprintln(s.Progress, "warning:", warning)
	}
	fmt.Fprintf(s.Out, "Saved %s. Complete its description in %s.\n", s.folder.file(), filepath.Join(s.dir(), metadataName))
}

func (s *session) showUnfinished() {
	how := "Run the command again to go on."
	if s.Mode != Complete {
		how = fmt.Sprintf("To go on, run the command again with --name %s --resume.", s.Name)
	}
	fmt.Fprintf(s.Progress, "The finished cells are saved in %s. %s\n", s.folder.file(), how)
}

// showComplete says that a declared run stays as it is, even if the declaration has changed.
func (s *session) showComplete() {
	saved, note := s.folder.saved, ""
	declared := s.describe("", nil)
	changed := !s.launchedAlike(saved) || saved.Method.MaxOutput != declared.Method.MaxOutput
	if was, is := saved.Resume, declared.Resume; hasSettings(saved) {
		changed = changed || was.DurationS != is.DurationS || was.DistinctPrompts != is.DistinctPrompts || was.Temperature != is.Temperature
	}
	if changed {
		note = ", with other settings than are now declared; rename the benchmark or move the folder to measure those"
	}
	fmt.Fprintf(s.Progress, "%s is already measured%s.\n", s.dir(), note)
}
