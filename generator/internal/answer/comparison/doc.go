// Package comparison sums up the diff of two runs, in figures, words and JSON.
// Effects and history are both made of many such comparisons.
package comparison
