package run

import (
	"fmt"
	"math"
	"strconv"
)

// A Number is a finite value that may be missing. The zero Number is missing,
// so a figure that nobody measured can never pass for 0.
type Number struct {
	// flipped is the value with every bit inverted, which makes the zero Number
	// a NaN. Numbers are most of a site's memory, and a flag would double them.
	flipped uint64
}

// Of returns v as a Number. NaN and the infinities are missing.
func Of(v float64) Number {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return Number{}
	}
	if v == 0 {
		v = 0 // Not -0, so that equal values are ==.
	}
	return Number{^math.Float64bits(v)}
}

// value returns NaN for a missing Number.
func (n Number) value() float64 { return math.Float64frombits(^n.flipped) }

// Positive is like [Of] for sources that write 0 when they measured nothing.
func Positive(v float64) Number {
	if v <= 0 {
		return Number{}
	}
	return Of(v)
}

// Get returns the value and whether there is one.
func (n Number) Get() (float64, bool) { return n.Or(0), n.Known() }

// Known reports whether n has a value.
func (n Number) Known() bool { return n.flipped != 0 }

// Or returns the value, or fallback when it is missing.
func (n Number) Or(fallback float64) float64 {
	if !n.Known() {
		return fallback
	}
	return n.value()
}

// Times returns n scaled by factor.
func (n Number) Times(factor float64) Number { return Of(n.value() * factor) }

// Over returns n divided by d. It is missing when either is, or when d is 0.
func (n Number) Over(d Number) Number { return Of(n.value() / d.value()) }

// Equal reports whether both are missing or both hold the same value.
func (n Number) Equal(other Number) bool { return n == other }

// String returns the value in full precision, or "" when it is missing.
func (n Number) String() string {
	if !n.Known() {
		return ""
	}
	return strconv.FormatFloat(n.value(), 'f', -1, 64)
}

// MarshalJSON writes a missing Number as null.
func (n Number) MarshalJSON() ([]byte, error) { return n.AppendJSON(make([]byte, 0, 24)), nil }

// AppendJSON appends what [Number.MarshalJSON] returns.
func (n Number) AppendJSON(out []byte) []byte {
	if !n.Known() {
		return append(out, "null"...)
	}
	if v := n.value(); v == float64(int32(v)) { // Many figures are counts.
		return strconv.AppendInt(out, int64(v), 10)
	}
	return strconv.AppendFloat(out, n.value(), 'f', -1, 64)
}

// UnmarshalJSON reads a JSON number, or null as missing.
func (n *Number) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		*n = Number{}
		return nil
	}
	v, err := strconv.ParseFloat(string(data), 64)
	if err != nil {
		return fmt.Errorf("%.40s is not a number", data)
	}
	*n = Of(v)
	return nil
}
