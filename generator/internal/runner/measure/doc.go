// Package measure takes one cell of the matrix on a live server: a cold
// prefill, or sustained decode over a fixed window. Whatever goes wrong on the
// way becomes the cell's status and reason.
package measure
