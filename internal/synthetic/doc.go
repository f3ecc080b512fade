// Package synthetic invents runs for tests and benchmarks. The speeds come from
// a toy formula and were never measured: do not publish them.
package synthetic
