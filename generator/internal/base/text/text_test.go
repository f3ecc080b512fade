package text

import (
	"cmp"
	"errors"
	"math"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func TestDecode(t *testing.T) {
	const want = "café = \"5 ± 1 €\"\nb\n"
	for name, e := range map[string]encoding.Encoding{
		"UTF-8":             unicode.UTF8,
		"marked UTF-8":      unicode.UTF8BOM,
		"UTF-16LE":          unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":          unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"unmarked UTF-16LE": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"unmarked UTF-16BE": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"Windows-1252":      charmap.Windows1252,
	} {
		for _, end := range []string{"\n", "\r\n", "\r"} {
			saved, err := e.NewEncoder().Bytes([]byte(strings.ReplaceAll(want, "\n", end)))
			if got := string(DecodeLines(saved)); err != nil || got != want || IsBinary(saved) {
				t.Errorf("%s with %q: got %q, binary %v, %v", name, end, got, IsBinary(saved), err)
			}
		}
	}
}

func TestValidUTF8IsNeverTakenForAnotherEncoding(t *testing.T) {
	for _, want := range []string{"notes = \"70 °C at the wall\"\n", strings.Repeat("loading\n", 200) + "5 ± 1\n"} {
		if got := string(Decode([]byte(want))); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestHalfACharacterSpoilsOnlyItsLine(t *testing.T) {
	if got := string(Decode([]byte("5 ± 1\ntoken \xc4\n模型\n"))); got != "5 ± 1\ntoken Ä\n模型\n" {
		t.Errorf("got %q", got)
	}
}

func TestIsBinary(t *testing.T) {
	for data, want := range map[string]bool{
		"":                               false,
		"a stray \x00 in a log":          false,
		"{\"cut\": 1\x00\x00\x00\x00":    false,
		"\x00\x00\x00\x00":               true,
		"GGUF\x03\x00\x00\x00\x01":       true,
		"X\x00\x00\x00\x00\x00\x00\x00{": true,
	} {
		if IsBinary([]byte(data)) != want {
			t.Errorf("IsBinary(%q) = %v", data, !want)
		}
	}
}

func TestDate(t *testing.T) {
	for spelled, want := range map[string]string{
		" ":                                  "",
		"2026-01-31":                         "2026-01-31",
		"20260131":                           "2026-01-31",
		"31.1.2026":                          "2026-01-31",
		"04.03.2026":                         "2026-03-04",
		"1/31/2026":                          "2026-01-31",
		"2026年1月31日":                         "2026-01-31",
		"Saturday, 31st of January 2026":     "2026-01-31",
		"Jan 31, 2026 at 3:04 PM":            "2026-01-31T15:04:00",
		"2026/01/31 12:04 am":                "2026-01-31T00:04:00",
		"20260131-150405":                    "2026-01-31T15:04:05",
		"2026-01-31_150405+0100":             "2026-01-31T15:04:05+01:00",
		"20260131T150405Z":                   "2026-01-31T15:04:05Z",
		"2026-01-31T15:04:05.123456":         "2026-01-31T15:04:05",
		"2026-01-31 15:04 UTC":               "2026-01-31T15:04:00Z",
		"2026-01-31T15:04:05+00:00":          "2026-01-31T15:04:05Z",
		"Sat, 31 Jan 2026 15:04:05 GMT+0530": "2026-01-31T15:04:05+05:30",
		"03/04/2026":                         `"03/04/2026" could be 3 April or 4 March`,
		"2026-02-30":                         `"2026-02-30" is not a date`,
		"2026-01-31 25:00":                   `"2026-01-31 25:00" is not a date`,
		"March":                              `"March" is not a date`,
	} {
		got, problem := Date(spelled)
		if problem != nil {
			got = problem.What
		}
		if got != want {
			t.Errorf("Date(%q) = %q, want %q", spelled, got, want)
		}
	}
}

func TestNumber(t *testing.T) {
	for _, tt := range []struct {
		spelled      string
		decimalComma bool
		want         float64
		err          error
	}{
		{" 741.677 ", false, 741.677, nil},
		{"741,677765", false, 741.677765, nil},
		{"741,677", true, 741.677, nil},
		{"0,677", false, 0.677, nil},
		{"1,285.31", false, 1285.31, nil},
		{"1.285,31", true, 1285.31, nil},
		{"1,285,310", false, 1285310, nil},
		{"1,28,531.5", false, 128531.5, nil},
		{"1\u202f285,31", false, 1285.31, nil},
		{"1'285.310", false, 1285.31, nil},
		{"32_768", false, 32768, nil},
		{"5,5E+09", true, 5.5e9, nil},
		{"-nan(ind)", false, math.NaN(), nil},
		{"inf", false, math.Inf(1), nil},
		{"741,677", false, math.NaN(), ErrAmbiguous},
		{"-741,677", false, math.NaN(), ErrAmbiguous},
		{"741.677", true, math.NaN(), ErrAmbiguous},
		{"741.677.765", false, math.NaN(), ErrAmbiguous},
		{"0x10", false, math.NaN(), ErrNotNumber},
		{"12 13", false, math.NaN(), ErrNotNumber},
		{"nano", false, math.NaN(), ErrNotNumber},
		{"12 May", true, math.NaN(), ErrNotNumber},
	} {
		if got, err := number(tt.spelled, tt.decimalComma); cmp.Compare(got, tt.want) != 0 || !errors.Is(err, tt.err) {
			t.Errorf("number(%q, %v) = %v, %v; want %v, %v", tt.spelled, tt.decimalComma, got, err, tt.want, tt.err)
		}
	}
}
