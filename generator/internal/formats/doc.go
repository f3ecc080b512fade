// Package formats reads the result files of benchmark tools: bytes in,
// measurements and facts out. A file is recognised by its content, never by its
// name, and only known fields are taken from it.
//
// It does no I/O, and imports run, units and diag.
package formats
