package units

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/model/run"
)

// Missing stands in a table for a figure that was not measured.
const Missing = "—"

// Fixed writes v with the given decimals and thousands separators: "1,317.6".
func Fixed(v float64, decimals int) string {
	return string(appendFixed(make([]byte, 0, 32), v, decimals))
}

func appendFixed(out []byte, v float64, decimals int) []byte {
	digits := appendRounded(make([]byte, 0, 32), math.Abs(v), decimals)
	if v < 0 && bytes.ContainsAny(digits, "123456789") {
		out = append(out, "−"...)
	}
	whole := len(digits) - decimals - min(decimals, 1)
	for ; whole > 3; whole -= (whole-1)%3 + 1 {
		group := (whole-1)%3 + 1
		out, digits = append(append(out, digits[:group]...), ','), digits[group:]
	}
	return append(out, digits...)
}

// appendRounded is [strconv.AppendFloat] in the format 'f', several times as
// fast where integers can do the work: for a modest v that is not near a tie.
func appendRounded(out []byte, v float64, decimals int) []byte {
	scaled := v * math.Pow10(decimals)
	whole := int64(scaled + 0.5)
	if safe := scaled < 1e12 && decimals < 12 && math.Abs(scaled-float64(whole)) < 0.499; !safe {
		return strconv.AppendFloat(out, v, 'f', decimals, 64)
	}
	var digits [16]byte
	i := len(digits)
	for place := 0; place <= decimals || whole > 0; place++ {
		if place == decimals && place > 0 {
			i--
			digits[i] = '.'
		}
		i--
		digits[i], whole = '0'+byte(whole%10), whole/10
	}
	return append(out, digits[i:]...)
}

// Int writes n with thousands separators.
func Int(n int) string {
	if 0 <= n && n < 1000 {
		return strconv.Itoa(n)
	}
	return Fixed(float64(n), 0)
}

// Count writes a number of things: "1 run", "1,200 runs".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Int(n) + " " + noun + "s"
}

// Figure writes n like [Fixed], then unit if there is one. A small value gets
// the decimals it needs not to read as zero, and a missing one is [Missing].
func Figure(n run.Number, decimals int, unit string) string {
	if !n.Known() {
		return Missing
	}
	return string(AppendFigure(make([]byte, 0, 48), n.Or(0), decimals, unit))
}

// AppendFigure appends what [Figure] returns for a known value.
func AppendFigure(out []byte, v float64, decimals int, unit string) []byte {
	for v != 0 && decimals < 6 && math.Abs(v)*math.Pow10(decimals) < 1 {
		decimals++
	}
	if out = appendFixed(out, v, decimals); unit != "" {
		out = append(append(out, " "...), unit...)
	}
	return out
}

// Short writes v with up to three decimals and no trailing zeros: "0.25", "16".
func Short(v float64) string {
	if v == float64(int32(v)) {
		return Int(int(v))
	}
	return strings.TrimSuffix(strings.TrimRight(Fixed(v, 3), "0"), ".")
}

// Change writes a change in percent with its sign: "+4.2%", "−12.0%".
func Change(percent float64) string {
	text := Fixed(percent, 1) + "%"
	if percent > 0 && text != "0.0%" {
		return "+" + text
	}
	return text
}

// Tokens writes a length as "16K" when that is exact, and in full otherwise.
func Tokens(n int) string {
	if n > 0 && n%1024 == 0 {
		return Int(n/1024) + "K"
	}
	return Int(n)
}

// CountTokens writes a length with its noun: "1 token", "4K tokens".
func CountTokens(n int) string {
	if n == 1 {
		return "1 token"
	}
	return Tokens(n) + " tokens"
}

// ParseTokens reads a length such as "512", "32k", "1.5K" or "1m".
func ParseTokens(text string) (int, error) {
	digits, scale := strings.ToLower(strings.TrimSpace(text)), 1.0
	if rest, ok := strings.CutSuffix(digits, "k"); ok {
		digits, scale = rest, 1<<10
	} else if rest, ok := strings.CutSuffix(digits, "m"); ok {
		digits, scale = rest, 1<<20
	}
	v, err := strconv.ParseFloat(digits, 64)
	if v *= scale; err != nil || math.IsNaN(v) || v < 0 || v > math.MaxInt32 {
		return 0, fmt.Errorf("%q is not a token count; write it like 512 or 32k", text)
	}
	return int(math.Round(v)), nil
}

// Row names the lengths of a cell: "16K", "1K in, 128 out", "34K (32K cached)".
// An end-to-end test that recorded no prompt length has the context 0, which is not shown as one.
func Row(k run.Key) string {
	switch {
	case k.Context == 0 && k.OutputLength > 0:
		return Tokens(k.OutputLength) + " out"
	case k.Context == 0 && k.Phase == run.EndToEnd:
		return "unknown lengths"
	}
	label := Tokens(k.Context)
	if k.CachedTokens > 0 {
		label += " (" + Tokens(k.CachedTokens) + " cached)"
	}
	if k.OutputLength > 0 {
		label += " in, " + Tokens(k.OutputLength) + " out"
	}
	return label
}

// Load names the load of a cell: "4 requests", "0.5 req/s", or "no stated limit",
// which is true too where the tool did not record the load.
func Load(k run.Key) string {
	switch {
	case k.RequestRate > 0:
		return Short(k.RequestRate) + " req/s"
	case k.Concurrency > 0:
		return Count(k.Concurrency, "request")
	}
	return "no stated limit"
}

// Cell names a cell within its phase: "4 requests at 16K".
func Cell(k run.Key) string {
	if k.Context == 0 && k.OutputLength == 0 && k.Phase != run.EndToEnd {
		return Load(k) + " at context 0"
	}
	return Load(k) + " at " + Row(k)
}

// Join joins the parts of a label that are not empty.
func Join(separator string, parts ...string) string {
	said := make([]string, 0, 8)
	for _, part := range parts {
		if part != "" {
			said = append(said, part)
		}
	}
	return strings.Join(said, separator)
}

// NumberIn reads a number as [text.Number] does. Anything else, such as "[N/A]", is missing.
func NumberIn(spelled string) run.Number {
	v, _ := text.Number(spelled)
	return run.Of(v)
}
