// Package disk reads files for a load: in parallel, within bounds of memory, and
// through a cache that knows when a file has changed. It has the helpers for paths too.
package disk
