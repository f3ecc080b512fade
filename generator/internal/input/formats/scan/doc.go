// Package scan finds the JSON objects and the tables in a text, whatever lies round
// them, and hands each to the first of the [Readers] that knows it.
package scan
