// Package merging makes the run of a draft: it keeps the facts that its records agree
// on, folds repeats, and lays the metadata over the result.
package merging
