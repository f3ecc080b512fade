// Package match pairs the cells of two runs, finds a run's cell at a key, and
// judges a pair: faster, slower, the same, gained or lost.
package match
