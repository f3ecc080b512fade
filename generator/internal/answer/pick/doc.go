// Package pick says which setup serves a [Demand]. [Rank] judges every run by its
// measured cells alone. The sentences are in words.go and next.go, the page in
// page.go and script.go, and terminal text and JSON in text.go.
package pick
