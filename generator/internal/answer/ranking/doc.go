// Package ranking orders runs by their speed at one cell, and draws their curves
// over each other.
package ranking
