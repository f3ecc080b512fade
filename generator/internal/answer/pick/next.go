package pick

import (
	"strconv"
	"strings"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// MeasureCommand returns the command that measures the demanded cell on a run's
// server, into a run of its own. Site is the folder as the user named it.
func MeasureCommand(d Demand, r *run.Run, site string) string {
	port := strconv.Itoa(ServerPort(r))
	if d.Rate > 0 { // The runner holds a number of users, never a rate.
		return say("measure.rate", port, strconv.Itoa(max(d.Context, 1)), run.Of(d.Rate).String())
	}
	siteArgument := ""
	if site != "" && site != "." {
		siteArgument = " " + text.ShellWord(site)
	}
	return say("measure.users", port, r.ID, strconv.Itoa(d.Users), ContextFlag(d.Context), siteArgument)
}

// ContextFlag writes a length as a flag takes it: "32k", "1500".
func ContextFlag(tokens int) string {
	return strings.ToLower(strings.ReplaceAll(units.Tokens(tokens), ",", ""))
}

// ServerPort returns the port that a run's launch command names, or else the
// one on which its engine usually listens.
func ServerPort(r *run.Run) int {
	for _, setting := range r.Launch.Settings {
		if setting.Name != "port" {
			continue
		}
		if port, err := strconv.ParseUint(setting.Value, 10, 16); err == nil {
			return int(port)
		}
	}
	switch engine := strings.ToLower(r.Engine.Name); {
	case strings.Contains(engine, "sglang"):
		return 30000
	case strings.Contains(engine, "ollama"):
		return 11434
	case strings.Contains(engine, "llama"):
		return 8080
	}
	return 8000
}
