// Package pasted looks at text as people save and paste it: it undoes what
// terminals and editors did, and finds the commands, headings and labels round a
// tool's output. It knows nothing of measurements.
package pasted
