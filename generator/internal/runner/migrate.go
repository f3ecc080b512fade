package runner

import (
	"fmt"
	"strings"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// migrate returns the settings of a run that was saved with them only on its Run
// card. They are zero if there is no row "Content": such a card says too little
// of the server to show that it is still the same.
func migrate(card []run.Fact) run.Resume {
	var settings run.Resume
	rows := map[string]string{}
	for _, row := range card {
		rows[row.Name] = strings.ReplaceAll(row.Value, ",", "")
		if workload, ok := strings.CutPrefix(row.Name, "Prompts of "); ok {
			file, noun := run.PromptFile{Workload: workload}, ""
			// A row that cannot be read then shows as a difference.
			_, _ = fmt.Sscanf(rows[row.Name], "%d private %s fingerprint %s", &file.Prompts, &noun, &file.Fingerprint)
			settings.PromptFiles = append(settings.PromptFiles, file)
		}
	}
	if rows["Content"] == "" {
		return run.Resume{}
	}
	number := func(name string) run.Number {
		figure, _, _ := strings.Cut(rows[name], " ")
		return units.NumberIn(figure)
	}
	settings.DurationS, settings.Repeats = number("Time per measurement").Or(0), int(number("Repeats").Or(1))
	settings.DistinctPrompts, settings.Temperature = rows["Prompts"] == "Distinct for each stream", number("Temperature")
	settings.ContextLimit, settings.RequestLimit = int(number("Context limit").Or(0)), int(number("Request limit").Or(0))
	settings.CacheOff, settings.Gateway = rows["Prompt cache"] != "", rows["Served through"] != ""
	return settings
}
