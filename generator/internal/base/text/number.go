package text

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// The errors of [Number], worded to follow the name of what was read.
var (
	ErrNotNumber = errors.New("is not a number")
	ErrAmbiguous = errors.New("has a mark that may be a decimal point or a thousands separator, as when a spreadsheet has saved the file")
)

// groupMarks divide thousands and are never a decimal mark.
const groupMarks = " \u00a0\u202f_'"

var (
	spacedGroups = regexp.MustCompile(`^[+-]?\d{1,3}([` + groupMarks + `]\d{3})+([.,]\d+)?$`)
	commaGroups  = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d+)?$`)
	pointGroups  = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?$`)
)

// Number reads a number as a person, a tool or a spreadsheet writes it:
// "1285.31", "1,285.31", "1 285,31". It refuses "1,285", which can be read in
// two ways. Blank text and a dash give NaN, as an error does.
func Number(spelled string) (float64, error) { return number(spelled, false) }

// NumberWithComma is like [Number] for a file whose decimal mark is a comma, as
// in CSV that is divided by semicolons. There, "1.285" is the one in doubt.
func NumberWithComma(spelled string) (float64, error) { return number(spelled, true) }

func number(s string, decimalComma bool) (float64, error) {
	s = strings.TrimSpace(s)
	if strings.ContainsAny(s, groupMarks) && spacedGroups.MatchString(s) {
		s = strings.Join(strings.FieldsFunc(s, func(r rune) bool { return strings.ContainsRune(groupMarks, r) }), "")
	}
	commas, points := strings.Count(s, ","), strings.Count(s, ".")
	switch {
	case s == "" || s == "-" || isNaN(s):
		return math.NaN(), nil
	case commas == 0 && (points > 1 || decimalComma) && pointGroups.MatchString(s):
		return math.NaN(), ErrAmbiguous
	case commas == 0:
	case commaGroups.MatchString(s) && commas+points > 1:
		s = strings.ReplaceAll(s, ",", "")
	case commaGroups.MatchString(s) && !decimalComma:
		return math.NaN(), ErrAmbiguous
	case pointGroups.MatchString(s):
		s = strings.Replace(strings.ReplaceAll(s, ".", ""), ",", ".", 1)
	default:
		s = strings.Replace(s, ",", ".", 1)
	}
	v, err := strconv.ParseFloat(s, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) || strings.ContainsAny(s, "xX_") {
		return math.NaN(), ErrNotNumber
	}
	return v, nil
}

// isNaN accepts what C libraries print, such as "-nan(ind)".
func isNaN(s string) bool {
	word, _, _ := strings.Cut(strings.TrimPrefix(s, "-"), "(")
	return strings.EqualFold(word, "nan")
}
