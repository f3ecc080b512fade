// Package script writes the data that a page's scripts load. It is itself a
// script, since fetch fails on a page that was opened from disk.
package script
