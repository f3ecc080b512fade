// Package diag describes what is wrong with an input: where, what, and how to
// fix it. Problems are data, so a stage can report one and go on.
//
// It imports nothing else of this module.
package diag
