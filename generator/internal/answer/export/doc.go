// Package export writes runs as JSON and CSV, with every figure in full
// precision. The JSON of one run is itself a result file.
package export
