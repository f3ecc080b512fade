package compare

import (
	"fmt"
	"strconv"
	"strings"

	"benchsite/generator/internal/run"
)

// MeasureFlags returns the flags with which "benchsite run" measures the
// demanded cell on a run's server, into a run of its own.
func (d Demand) MeasureFlags(r *run.Run) string {
	context := ContextFlag(d.Context)
	return fmt.Sprintf("--url http://localhost:%d --name %s-%dx%s --contexts %s --concurrency %d",
		ServerPort(r), r.ID, d.Users, context, context, d.Users)
}

// ContextFlag writes a length as a flag takes it: "32k", "1500".
func ContextFlag(tokens int) string {
	if tokens > 0 && tokens%1024 == 0 {
		return strconv.Itoa(tokens/1024) + "k"
	}
	return strconv.Itoa(tokens)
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
