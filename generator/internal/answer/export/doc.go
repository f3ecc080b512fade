// Package export writes runs as JSON and CSV, with every figure in full
// precision. The JSON of one run is itself a result file. It also writes a run
// as Markdown, with the figures of its page, to post in a forum.
//
// It does no I/O, and imports view, run, metric, table and diag.
package export
