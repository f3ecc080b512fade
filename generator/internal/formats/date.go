package formats

import (
	"strings"
	"time"
)

// The spellings of a date that leave no doubt about day and month.
var (
	dayLayouts  = []string{time.DateOnly, "20060102", "2006/01/02", "2.1.2006", "Jan 2, 2006", "January 2, 2006", "2 Jan 2006", "2 January 2006"}
	timeLayouts = []string{"T15:04:05", " 15:04:05", "T15:04", " 15:04", "-150405", "_150405"}
	zoneLayouts = []string{"Z07:00", "Z0700"}
)

// dateOf rewrites a timestamp as a run's date, or returns "".
func dateOf(stamp string) string {
	for _, day := range dayLayouts {
		for _, clock := range timeLayouts {
			if t, err := time.Parse(day+clock, stamp); err == nil {
				return t.Format("2006-01-02T15:04:05")
			}
			for _, zone := range zoneLayouts {
				if t, err := time.ParseInLocation(day+clock+zone, stamp, time.UTC); err == nil {
					return t.Format(time.RFC3339)
				}
			}
		}
		if t, err := time.Parse(day, stamp); err == nil {
			return t.Format(time.DateOnly)
		}
	}
	return ""
}

// date is like dateOf, and warns of a timestamp that it cannot read.
func (s *source) date(stamp string, offset int) string {
	if stamp = strings.TrimSpace(stamp); stamp == "" {
		return ""
	}
	date := dateOf(clip(stamp))
	if date == "" {
		s.warnOnce(offset, "the date is left out, as its spelling is unknown or ambiguous", `write it like 2026-01-31, or set "date" in run.toml`)
	}
	return date
}
