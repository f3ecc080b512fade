package metadata

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"
	"unicode"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// The numbers of a metadata file, which people write with or without their unit.
type (
	count     int
	gigabytes run.Number
	billions  run.Number
	fileSize  run.Number
	watts     run.Number
	price     run.Number
)

// Memory is sold in binary units whatever the label says, so GB and GiB are one.
var (
	countUnits  = map[string]float64{"": 1, "x": 1, "×": 1, "gpu": 1, "gpus": 1}
	memoryUnits = map[string]float64{
		"": 1, "g": 1, "gb": 1, "gib": 1, "go": 1,
		"m": 1.0 / 1024, "mb": 1.0 / 1024, "mib": 1.0 / 1024, "t": 1024, "tb": 1024, "tib": 1024,
	}
	powerUnits = map[string]float64{"": 1, "w": 1, "watt": 1, "watts": 1, "kw": 1000}
	priceUnits = map[string]float64{"": 1, "/h": 1, "/hr": 1, "/hour": 1, "perhour": 1}
)

func (c *count) UnmarshalText(text []byte) error {
	n, err := quantity(strings.TrimLeft(string(text), "x×"), countUnits, "2")
	if v := n.Or(0); err == nil && (v != math.Trunc(v) || v > 1e6) {
		return &diag.Problem{What: fmt.Sprintf("%.40q is not a count", text), Cure: "write it like 2"}
	}
	*c = count(n.Or(0))
	return err
}

func (g *gigabytes) UnmarshalText(text []byte) error {
	n, err := quantity(string(text), memoryUnits, `24 or "24 GB"`)
	*g = gigabytes(run.Positive(n.Or(0)))
	return err
}

func (b *billions) UnmarshalText(text []byte) error {
	n, err := quantity(string(text), map[string]float64{"": 1, "b": 1, "m": 1e-3, "t": 1e3}, `8 or "8B"`)
	if n.Or(0) > 1e6 { // No model is that large, so these are single parameters.
		n = n.Over(run.Of(1e9))
	}
	*b = billions(run.Positive(n.Or(0)))
	return err
}

func (s *fileSize) UnmarshalText(text []byte) error {
	n, err := quantity(string(text), map[string]float64{"": 1, "g": 1, "gb": 1, "mb": 1e-3, "tb": 1e3, "gib": 1 << 30 / 1e9, "mib": 1 << 20 / 1e9}, `4.7 or "4.7 GB"`)
	*s = fileSize(run.Positive(n.Or(0)))
	return err
}

func (w *watts) UnmarshalText(text []byte) error {
	n, err := quantity(string(text), powerUnits, `350 or "350 W"`)
	*w = watts(run.Positive(n.Or(0)))
	return err
}

var currency = regexp.MustCompile(`(?i)(?:US)?\p{Sc}|\b(?:USD|EUR|GBP|JPY|CNY|CHF|CAD|AUD|INR)\b`)

func (p *price) UnmarshalText(text []byte) error {
	n, err := quantity(currency.ReplaceAllString(string(text), ""), priceUnits, "0.35, the price of one hour")
	*p = price(n)
	return err
}

var (
	numberAndUnit = regexp.MustCompile(`^\+?([0-9.,]*[0-9](?:e[+-]?[0-9]+)?)(.*)$`)
	spacing       = strings.NewReplacer(" ", "", "\u00a0", "", "\u202f", "", "\t", "", "_", "", "'", "")
)

// quantity reads a number of at least 0 in one of the units. Empty text is missing.
func quantity(spelled string, units map[string]float64, example string) (run.Number, error) {
	compact := strings.ToLower(spacing.Replace(spelled))
	if compact == "" {
		return run.Number{}, nil
	}
	if match := numberAndUnit.FindStringSubmatch(compact); match != nil && units[match[2]] > 0 {
		digits := match[1]
		v, err := text.Number(digits)
		if errors.Is(err, text.ErrAmbiguous) {
			return run.Number{}, &diag.Problem{
				What: fmt.Sprintf("%.40q could be %s or %s", spelled, strings.Replace(digits, ",", "", 1), strings.Replace(digits, ",", ".", 1)),
				Cure: "write the one you mean",
			}
		}
		if run.Of(v).Known() {
			return run.Of(v * units[match[2]]), nil
		}
	}
	return run.Number{}, &diag.Problem{What: fmt.Sprintf("%.40q is not a number that fits here", spelled), Cure: "write it like " + example}
}

// A date is in the form of [run.Run.Date].
type date string

func (d *date) UnmarshalText(spelled []byte) error {
	day, problem := text.Date(string(spelled))
	if problem != nil {
		return problem
	}
	*d = date(day)
	return nil
}

// Tokens is a length, as 32768 or "32k".
type Tokens run.Number

// UnmarshalText reads a length such as "32k".
func (t *Tokens) UnmarshalText(spelled []byte) error {
	if len(spelled) == 0 {
		return nil
	}
	n, err := units.ParseTokens(string(spelled))
	if err != nil {
		return &diag.Problem{What: fmt.Sprintf("%.40q is not a number of tokens", spelled), Cure: `write it like 4096 or "4k"`}
	}
	*t = Tokens(run.Of(float64(n)))
	return nil
}

// A traffic is a load: so many requests at once, or so many a second.
type traffic struct {
	concurrency int
	rate        float64
}

var rateUnits = map[string]float64{"req/s": 1, "/s": 1, "rps": 1, "qps": 1}

func (t *traffic) UnmarshalText(spelled []byte) error {
	number := string(spelled)
	if whole, rest, found := strings.Cut(number, "_"); found && rest != "" && unicode.IsDigit(rune(rest[0])) && len(rest) != len("000") {
		number = whole + "." + rest // A file's name has 2_5 for 2.5, while 1_024 is a count.
	}
	if rate, err := quantity(number, rateUnits, ""); err == nil {
		t.rate = rate.Or(0)
		return nil
	}
	var n count
	if n.UnmarshalText([]byte(number)) != nil {
		return &diag.Problem{What: fmt.Sprintf("%.40q is not a load", spelled), Cure: `write 8 for requests at once, or "0.5 req/s" for a rate`}
	}
	t.concurrency = int(n)
	return nil
}
