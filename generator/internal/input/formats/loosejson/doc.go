// Package loosejson reads JSON as benchmark tools write it: with the bare
// Infinity and nan of Python and C, in the middle of a log, and with fields
// whose place and type change between versions.
//
// [Parse] checks the syntax of one object and indexes its members without
// copying them. In a long text, arrays are indexed only when they are walked, so
// per-request data that nobody asks for costs no memory. Every [Value] knows its offset.
//
// It imports nothing else of this module.
package loosejson
