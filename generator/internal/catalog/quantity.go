package catalog

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"benchsite/generator/internal/diag"
	"benchsite/generator/internal/run"
)

// The numbers of a metadata file, which people write with or without their unit.
type (
	count     int
	gigabytes run.Number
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
	// thousands matches "1,024", which is also how much of the world writes 1.024.
	thousands = regexp.MustCompile(`^[1-9][0-9]{0,2},[0-9]{3}$`)
	spacing   = strings.NewReplacer(" ", "", "\u00a0", "", "\u202f", "", "\t", "", "_", "", "'", "")
)

// quantity reads a number of at least 0 in one of the units. Empty text is missing.
func quantity(text string, units map[string]float64, example string) (run.Number, error) {
	compact := strings.ToLower(spacing.Replace(text))
	if compact == "" {
		return run.Number{}, nil
	}
	if match := numberAndUnit.FindStringSubmatch(compact); match != nil && units[match[2]] > 0 {
		digits := match[1]
		if thousands.MatchString(digits) {
			return run.Number{}, &diag.Problem{
				What: fmt.Sprintf("%.40q could be %s or %s", text, strings.Replace(digits, ",", "", 1), strings.Replace(digits, ",", ".", 1)),
				Cure: "write the one you mean",
			}
		}
		if v, err := strconv.ParseFloat(withDecimalPoint(digits), 64); err == nil {
			return run.Of(v * units[match[2]]), nil
		}
	}
	return run.Number{}, &diag.Problem{What: fmt.Sprintf("%.40q is not a number that fits here", text), Cure: "write it like " + example}
}

// withDecimalPoint takes the last of a comma and a point for the decimal mark.
func withDecimalPoint(digits string) string {
	if strings.LastIndexByte(digits, ',') > strings.LastIndexByte(digits, '.') {
		return strings.ReplaceAll(strings.ReplaceAll(digits, ".", ""), ",", ".")
	}
	return strings.ReplaceAll(digits, ",", "")
}
