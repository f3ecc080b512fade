package catalog

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"benchsite/generator/internal/diag"
)

// A date is in the form of [run.Run.Date].
type date string

var (
	clock = regexp.MustCompile(`(?i)(?:t|,? +(?:at )?)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? *([ap]m)? *(z|utc|gmt)? *([+-]\d\d(?::?\d\d)?)?$`)
	// compactClock matches the stamps of file names, such as 20260131-153000.
	compactClock = regexp.MustCompile(`^(\d{8})[-_Tt ](\d\d)(\d\d)(\d\d)([Zz]?)$`)
	weekday      = regexp.MustCompile(`(?i)^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +`)
	ordinal      = regexp.MustCompile(`(?i)(\d)(?:st|nd|rd|th)\b(?: of\b)?`)
	dateMarks    = strings.NewReplacer("-", " ", "/", " ", ".", " ", ",", " ", "_", " ", "年", " ", "月", " ", "日", " ", "sept ", "sep ")
)

func (d *date) UnmarshalText(raw []byte) error {
	if _, err := time.Parse(time.DateOnly, string(raw)); err == nil {
		*d = date(raw)
		return nil
	}
	text := compactClock.ReplaceAllString(line(string(raw)), "$1 $2:$3:$4$5")
	if text == "" {
		return nil
	}
	match := clock.FindStringSubmatch(text)
	if match != nil {
		text = strings.TrimSuffix(text, match[0])
	}
	days := readDay(text)
	if len(days) == 2 {
		return &diag.Problem{
			What: fmt.Sprintf("%.40q could be %s or %s", raw, days[0].Format("2 January"), days[1].Format("2 January")),
			Cure: "write " + days[0].Format(time.DateOnly) + " or " + days[1].Format(time.DateOnly),
		}
	}
	timeOfDay, ok := readClock(match)
	if len(days) == 0 || !ok {
		return &diag.Problem{What: fmt.Sprintf("%.40q is not a date", raw), Cure: "write it like 2026-01-31, year first"}
	}
	*d = date(days[0].Format(time.DateOnly) + timeOfDay)
	return nil
}

// readDay returns each day that text can mean.
func readDay(text string) []time.Time {
	plain := ordinal.ReplaceAllString(weekday.ReplaceAllString(strings.ToLower(text), ""), "$1")
	plain = line(dateMarks.Replace(plain))
	layouts := []string{"2006 1 2", "20060102", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "2006 Jan 2", "2006 January 2", "2 1 2006"}
	if !strings.Contains(text, ".") { // Nobody who writes dots puts the month first.
		layouts = append(layouts, "1 2 2006")
	}
	var days []time.Time
	for _, layout := range layouts {
		if day, err := time.Parse(layout, plain); err == nil && (len(days) == 0 || !day.Equal(days[0])) {
			days = append(days, day)
		}
	}
	return days
}

// readClock turns a match of clock into "T15:04:05" and any offset.
func readClock(match []string) (string, bool) {
	if match == nil {
		return "", true
	}
	hour, _ := strconv.Atoi(match[1]) // The pattern admits only digits.
	if half := strings.ToLower(match[4]); half == "pm" && hour < 12 {
		hour += 12
	} else if half == "am" && hour == 12 {
		hour = 0
	}
	text := fmt.Sprintf("T%02d:%s:%02s", hour, match[2], match[3])
	zone := ""
	if offset := strings.ReplaceAll(match[6], ":", ""); offset != "" {
		zone = offset[:3] + ":" + (offset + "00")[3:5]
	} else if match[5] != "" {
		zone = "Z"
	}
	layout := "T15:04:05"
	if zone != "" {
		layout += "Z07:00"
	}
	_, err := time.Parse(layout, text+zone)
	return text + zone, err == nil
}
