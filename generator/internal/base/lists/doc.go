// Package lists has the few operations on slices that package slices lacks.
//
// It imports nothing else of this module.
package lists
