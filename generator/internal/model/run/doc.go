// Package run is the data model that every other stage shares: a [Run] and
// its [Measurement] cells, in the shape that run.json stores them.
//
// It does no I/O and imports nothing else of this module.
package run
