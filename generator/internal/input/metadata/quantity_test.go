package metadata

import (
	"testing"

	"benchsite/generator/internal/model/run"
)

func TestQuantities(t *testing.T) {
	for text, want := range map[string]string{
		"24": "24", "24 GB": "24", "24GiB": "24", "24\u00a0Go": "24", "24576 MiB": "24", "1,5 TB": "1536", "1,024.0": "1024", "1.024,5": "1024.5", "": "",
		"1,024": "error", "2x24 GB": "error", "-1": "error", "24 W": "error", "nan": "error", "1e999": "error",
	} {
		var g gigabytes
		got := "error"
		if g.UnmarshalText([]byte(text)) == nil {
			got = run.Number(g).String()
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestDates(t *testing.T) {
	for want, spellings := range map[date][]string{
		"2026-01-31":                {"2026-01-31", "2026/1/31", "20260131", "31.01.2026", "31/01/2026", "1/31/2026", "31-Jan-2026", "Sat, January 31st, 2026", "2026年1月31日"},
		"2026-02-01":                {"01.02.2026"},
		"2026-03-03":                {"3/3/2026"},
		"2026-01-31T15:04:00":       {"2026-01-31 15:04", "Jan 31, 2026 at 3:04 PM", "20260131-150400"},
		"2026-01-31T15:04:05Z":      {"2026-01-31T15:04:05.123Z", "2026-01-31 15:04:05 UTC"},
		"2026-01-31T15:04:05+02:00": {"2026-01-31T15:04:05+02:00", "Sat, 31 Jan 2026 15:04:05 +0200"},
		"":                          {"01/02/2026", "1/2/26", "2026-02-30", "2026-01-31 25:00", "yesterday", "2026"},
	} {
		for _, text := range spellings {
			var got date
			if err := got.UnmarshalText([]byte(text)); got != want || (err != nil) != (want == "") {
				t.Errorf("%s: got %q, %v", text, got, err)
			}
		}
	}
}

func TestCapturedLoads(t *testing.T) {
	for spelled, want := range map[string]traffic{"2_5 req/s": {rate: 2.5}, "0_125qps": {rate: 0.125}, "8_rps": {rate: 8}, "1_024": {concurrency: 1024}} {
		var got traffic
		if err := got.UnmarshalText([]byte(spelled)); err != nil || got != want {
			t.Errorf("%s: got %+v, %v", spelled, got, err)
		}
	}
	if err := new(traffic).UnmarshalText([]byte("2_5")); err == nil {
		t.Error("2_5 is taken for a number of requests")
	}
}
