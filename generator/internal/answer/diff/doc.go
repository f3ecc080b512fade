// Package diff says what changed from one run to another: a [Difference], its
// [Outcome], and the sentences for both (words*.go, from phrases.go). It also
// chooses each run's baseline. Package diffview lays a difference out.
package diff
