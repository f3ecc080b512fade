// Package slug spells the ids of runs, so that the runner names a folder just as
// the catalog will read it.
//
// It imports nothing else of this module.
package slug
