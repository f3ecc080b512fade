// Package reader is what the readers of all tools share. A [Reader] takes each
// [Field] or [Row] without checking for errors, and adds a [Record] to its
// [Source], which keeps the first fault with its position.
package reader
