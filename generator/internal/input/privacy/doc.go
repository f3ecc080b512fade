// Package privacy masks every text of a run and remembers what it hid. Package mask
// knows what is private; this one knows where a run holds it.
package privacy
