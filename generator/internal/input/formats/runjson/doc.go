// Package runjson reads run.json, this program's own format.
package runjson
