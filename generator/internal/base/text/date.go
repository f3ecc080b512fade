package text

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
)

const localTime = "2006-01-02T15:04:05"

const zonePattern = ` *(z|utc|gmt)? *([+-]\d\d(?::?\d\d)?)?$`

var (
	clock = regexp.MustCompile(`(?:t|,? (?:at )?)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? *([ap]m)?` + zonePattern)
	// compactClock matches the time in a file's name, such as 20260131-153000.
	compactClock = regexp.MustCompile(`[-_t ](\d\d)(\d\d)(\d\d)(?:[.,]\d+)?()` + zonePattern)
	weekday      = regexp.MustCompile(`^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? `)
	ordinal      = regexp.MustCompile(`(\d)(?:st|nd|rd|th)\b(?: of\b)?`)
	dateMarks    = strings.NewReplacer("-", " ", "/", " ", ".", " ", ",", " ", "_", " ", "年", " ", "月", " ", "日", " ", "sept ", "sep ")
)

// Date rewrites a day, with or without its time, in the form of [run.Run.Date].
// It refuses a spelling that could mean two days. Blank text gives "".
func Date(spelled string) (string, *diag.Problem) {
	if date, ok := standardDate(spelled); ok {
		return date, nil
	}
	day := strings.ToLower(oneLine(spelled))
	if day == "" {
		return "", nil
	}
	match := clock.FindStringSubmatch(day)
	if match == nil {
		match = compactClock.FindStringSubmatch(day)
	}
	if match != nil {
		day = strings.TrimSuffix(day, match[0])
	}
	switch days := readDay(day); len(days) {
	case 1:
		if date, ok := standardDate(days[0].Format(time.DateOnly) + readClock(match)); ok {
			return date, nil
		}
	case 2:
		return "", &diag.Problem{
			What: fmt.Sprintf("%.40q could be %s or %s", spelled, days[0].Format("2 January"), days[1].Format("2 January")),
			Cure: "write " + days[0].Format(time.DateOnly) + " or " + days[1].Format(time.DateOnly),
		}
	}
	return "", &diag.Problem{What: fmt.Sprintf("%.40q is not a date", spelled), Cure: "write it like 2026-01-31, year first"}
}

// standardDate reads the forms of ISO 8601 that a run's date may have.
func standardDate(spelled string) (string, bool) {
	for _, layout := range []string{time.RFC3339, localTime, time.DateOnly} {
		if t, err := time.ParseInLocation(layout, spelled, time.UTC); err == nil {
			return t.Format(layout), true
		}
	}
	return "", false
}

func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

// readDay returns each day that lower-case text can mean.
func readDay(spelled string) []time.Time {
	plain := ordinal.ReplaceAllString(weekday.ReplaceAllString(spelled, ""), "$1")
	plain = oneLine(dateMarks.Replace(plain))
	layouts := []string{"2006 1 2", "20060102", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "2006 Jan 2", "2006 January 2", "2 1 2006"}
	if !strings.Contains(spelled, ".") { // Nobody who writes dots puts the month first.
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

// readClock turns a match of either clock into "T15:04:05" and any offset.
func readClock(match []string) string {
	if match == nil {
		return ""
	}
	hour, _ := strconv.Atoi(match[1]) // The pattern admits only digits.
	if half := match[4]; half == "pm" && hour < 12 {
		hour += 12
	} else if half == "am" && hour == 12 {
		hour = 0
	}
	zone := ""
	if offset := strings.ReplaceAll(match[6], ":", ""); offset != "" {
		zone = offset[:3] + ":" + (offset + "00")[3:5]
	} else if match[5] != "" {
		zone = "Z"
	}
	return fmt.Sprintf("T%02d:%s:%02s%s", hour, match[2], match[3], zone)
}

// SettleDates returns a column of dates with the ambiguous ones written year
// first, if the others show whether the day or the month comes first.
func SettleDates(column []string) []string {
	var dayFirst, monthFirst bool
	for _, date := range column {
		if m := twoNumbers.FindStringSubmatch(date); m != nil {
			first, _ := strconv.Atoi(m[1]) // The pattern admits only digits.
			second, _ := strconv.Atoi(m[2])
			dayFirst, monthFirst = dayFirst || first > 12, monthFirst || second > 12
		}
	}
	if dayFirst == monthFirst {
		return column
	}
	order := "$3-$1-$2"
	if dayFirst {
		order = "$3-$2-$1"
	}
	return lists.Mapped(column, func(date string) string { return twoNumbers.ReplaceAllString(date, order) })
}

// twoNumbers matches a date whose day and month could be in either order.
var twoNumbers = regexp.MustCompile(`^(\d\d?)[-/_ ](\d\d?)[-/_ ](\d{4})`)
