// Package metric is the one list of the figures by which a cell can be read:
// their names, labels, units and decimals, and which way is better.
//
// A stored metric is a tagged field of [run.Figures]. A derived one, which is
// worked out from the cell and its run, is a row in derived.go. Scripts get the
// list as JSON.
//
// It imports lists, run, setup and units.
package metric
