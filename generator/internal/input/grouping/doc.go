// Package grouping decides which records make one run. It drops those that are stored
// twice, and goes by their metadata and by the words of their paths that nothing
// explains. [Group] returns a [Draft] for each run.
package grouping
