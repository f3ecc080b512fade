package chart

import (
	"math"
	"slices"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// An Axis says how one coordinate is scaled and labelled.
type Axis struct {
	Title string
	// Unit and Decimals shape a value in a tooltip.
	Unit     string
	Decimals int
	// Log asks for base 2 across and base 10 upwards. A linear axis starts at 0.
	Log bool
	// Change is set when the values are changes in percent. The axis then spans
	// both sides of 0, and enough of them that noise looks flat.
	Change bool
	// Close fits a linear axis round its values, and not from 0.
	Close bool
	// Label, when set, names a value, and puts the ticks of the x axis at the
	// measured values.
	Label func(float64) string
}

// A Scale is an axis fitted to its values.
type Scale struct {
	log       bool
	low, high float64
	Ticks     []Tick
}

// A Tick is a labelled value on an axis.
type Tick struct {
	Value float64 `json:"value"`
	Label string  `json:"label"`
}

// Room for tick labels, in pixels.
const (
	charWidth = 6.72
	labelGap  = 5.6
)

// fit scales an axis that is width pixels across or, for 0, upright.
func (a Axis) fit(values []float64, width float64) Scale {
	across := width > 0
	slices.Sort(values)
	values = slices.Compact(values)
	s := Scale{log: a.Log && values[0] > 0, low: values[0], high: values[len(values)-1]}
	switch {
	case across && (a.Label != nil || s.log): // The ticks are the measured values.
	case a.Change:
		values = stepsAroundZero(min(s.low, -5), max(s.high, 5))
	case a.Close:
		const narrowest = 0.06 // A tick has three decimals.
		values = stepsAroundZero(s.low, max(s.high, s.low+narrowest))
	case s.log:
		values = decades(s.low, s.high)
	default:
		values = roundSteps(s.high)
	}
	if s.low, s.high = values[0], values[len(values)-1]; s.low == s.high {
		s.log, s.low, s.high = false, s.low-1, s.high+1
	}
	taken := math.Inf(-1)
	s.Ticks = make([]Tick, 0, min(len(values), 16))
	for _, v := range values {
		label := a.label(v)
		half := float64(len(label)) * charWidth / width / 2
		if across && s.Share(v)-half < taken {
			continue
		}
		taken = s.Share(v) + half + labelGap/width
		s.Ticks = append(s.Ticks, Tick{v, label})
	}
	return s
}

func (a Axis) label(v float64) string {
	switch {
	case a.Label != nil:
		return a.Label(v)
	case a.Change && v > 0:
		return "+" + units.Short(v) + "%"
	case a.Change:
		return units.Short(v) + "%"
	case v >= 1e6:
		return units.Short(v/1e6) + "M"
	}
	return units.Short(v)
}

// Figure writes a value in full, without its unit.
func (a Axis) Figure(v float64) string {
	if a.Change {
		return units.Change(v)
	}
	return units.Figure(run.Of(v), a.Decimals, "")
}

// Share returns how far along the axis v lies, from 0 to 1.
func (s Scale) Share(v float64) float64 {
	if s.log {
		return math.Log(v/s.low) / math.Log(s.high/s.low)
	}
	return (v - s.low) / (s.high - s.low)
}

// decades returns the powers of ten that enclose low and high.
func decades(low, high float64) []float64 {
	first := int(math.Floor(math.Log10(low)))
	last := max(first+1, int(math.Ceil(math.Log10(high))))
	var values []float64
	for exponent := first; exponent <= last; exponent++ {
		values = append(values, math.Pow10(exponent))
	}
	return values
}

// roundSteps returns up to six round values from 0 to at least high.
func roundSteps(high float64) []float64 {
	if high <= 0 {
		return []float64{0, 1}
	}
	magnitude := math.Pow10(int(math.Floor(math.Log10(high / 5))))
	step := 10 * magnitude
	for _, factor := range []float64{1, 2, 2.5, 5} {
		if 5*factor*magnitude >= high {
			step = factor * magnitude
			break
		}
	}
	values := make([]float64, 1, 6)
	for i := 1; i <= 5 && values[i-1] < high; i++ {
		values = append(values, float64(i)*step)
	}
	return values
}

// stepsAroundZero returns round values that enclose low and high, on a scale through 0.
func stepsAroundZero(low, high float64) []float64 {
	step := roundSteps(high - low)[1]
	var values []float64
	for i := int(math.Floor(low / step)); i <= int(math.Ceil(high/step)); i++ {
		values = append(values, float64(i)*step)
	}
	return values
}
