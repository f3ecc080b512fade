// Package setup is the one answer to what a run's setup is ([Of]), what differs
// between two ([Diff]) and what varies among many ([Varying], [Labels]). It also
// knows the spellings of models, GPUs and engines, and the order of versions.
//
// A setup is a list of settings. Those that every run can have are rows of
// [Dimensions]; launch flags and the owner's own settings need no row.
//
// It imports lists, run, text and units.
package setup
