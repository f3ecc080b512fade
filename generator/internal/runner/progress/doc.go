// Package progress shows a run as it goes: a live matrix on a terminal, and a
// line for each cell anywhere else.
package progress
