package units

import (
	"math"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"benchsite/generator/internal/model/run"
)

func TestWriting(t *testing.T) {
	tests := [][2]string{
		{Fixed(1317.64, 1), "1,317.6"},
		{Fixed(999.96, 1), "1,000.0"},
		{Fixed(-1234567, 0), "−1,234,567"},
		{Fixed(-0.01, 1), "0.0"},
		{Figure(run.Number{}, 1, "ms"), "—"},
		{Figure(run.Of(0), 0, ""), "0"},
		{Figure(run.Of(0.34), 0, "ms"), "0.3 ms"},
		{CutEnd("größer", 4), "grö…"},
		{CutStart("größer", 4), "…ßer"},
		{Some([]string{"a", "b"}, 2), "a, b"},
		{Some([]string{"a", "b", "c"}, 2), "a, b and 1 more"},
		{Short(1000), "1,000"},
		{Short(0.25), "0.25"},
		{Change(4.24), "+4.2%"},
		{Change(0.01), "0.0%"},
		{Tokens(122880), "120K"},
		{Tokens(8000), "8,000"},
		{Cell(run.Key{Concurrency: 1}), "1 request at context 0"},
		{Cell(run.Key{Context: 1024, OutputLength: 128, RequestRate: 0.5}), "0.5 req/s at 1K in, 128 out"},
		{Row(run.Key{Context: 34816, CachedTokens: 32768}), "34K (32K cached)"},
	}
	for _, tt := range tests {
		if tt[0] != tt[1] {
			t.Errorf("got %q, want %q", tt[0], tt[1])
		}
	}
}

func TestParseTokens(t *testing.T) {
	for text, want := range map[string]int{"0": 0, "512": 512, " 32k": 32768, "1.5K": 1536, "1m": 1 << 20} {
		if got, err := ParseTokens(text); err != nil || got != want {
			t.Errorf("ParseTokens(%q) = %d, %v; want %d", text, got, err, want)
		}
	}
	for _, text := range []string{"", "k", "-1", "nan", "1e30", "32kb"} {
		if got, err := ParseTokens(text); err == nil {
			t.Errorf("ParseTokens(%q) = %d; want an error", text, got)
		}
	}
}

func TestRoundingIsThatOfStrconv(t *testing.T) {
	nearTies := rapid.Map(rapid.IntRange(0, 1e15), func(n int) float64 { return float64(n/10*10+5) / math.Pow10(n%8) })
	rapid.Check(t, func(t *rapid.T) {
		v := rapid.OneOf(rapid.Float64Min(0), rapid.Float64Range(0, 1e4), nearTies).Draw(t, "v")
		for decimals := range 7 {
			if got, want := string(appendRounded(nil, v, decimals)), strconv.FormatFloat(v, 'f', decimals, 64); got != want {
				t.Fatalf("got %s, want %s", got, want)
			}
		}
	})
}
