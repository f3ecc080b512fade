package run

import (
	"fmt"
	"math"
	"strconv"
)

// A Number is a finite value that may be missing. The zero Number is missing,
// so a figure that nobody measured can never pass for 0.
type Number struct {
	value float64
	known bool
}

// Of returns v as a Number. NaN and the infinities are missing.
func Of(v float64) Number {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return Number{}
	}
	return Number{value: v, known: true}
}

// Positive is like [Of] for sources that write 0 when they measured nothing.
func Positive(v float64) Number {
	if v <= 0 {
		return Number{}
	}
	return Of(v)
}

// Get returns the value and whether there is one.
func (n Number) Get() (float64, bool) { return n.value, n.known }

// Known reports whether n has a value.
func (n Number) Known() bool { return n.known }

// Or returns the value, or fallback when it is missing.
func (n Number) Or(fallback float64) float64 {
	if !n.known {
		return fallback
	}
	return n.value
}

// Times returns n scaled by factor.
func (n Number) Times(factor float64) Number {
	if !n.known {
		return n
	}
	return Of(n.value * factor)
}

// Over returns n divided by d. It is missing when either is, or when d is 0.
func (n Number) Over(d Number) Number {
	if !n.known || !d.known {
		return Number{}
	}
	return Of(n.value / d.value)
}

// Equal reports whether both are missing or both hold the same value.
func (n Number) Equal(other Number) bool { return n == other }

// String returns the value in full precision, or "" when it is missing.
func (n Number) String() string {
	if !n.known {
		return ""
	}
	return strconv.FormatFloat(n.value, 'f', -1, 64)
}

// MarshalJSON writes a missing Number as null.
func (n Number) MarshalJSON() ([]byte, error) {
	if !n.known {
		return []byte("null"), nil
	}
	return strconv.AppendFloat(make([]byte, 0, 24), n.value, 'f', -1, 64), nil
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
