// Package ids gives each run an id that no other claims and the further addresses
// that lead to it, and finds a run by either.
package ids
