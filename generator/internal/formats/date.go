package formats

import "benchsite/generator/internal/text"

// date rewrites a timestamp as a run's date, or warns that it cannot. The
// warning leaves the value out, as it could be a secret.
func (s *source) date(stamp string, offset int) string {
	date, problem := text.Date(clip(stamp))
	if problem != nil {
		s.warnOnce(offset, "the date is left out, as its spelling is unknown or ambiguous", `write it like 2026-01-31, or set "date" in run.toml`)
	}
	return date
}
