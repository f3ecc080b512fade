// Package effects says which setting mattered. [Find] pairs the runs that differ
// in one decision alone and pools what it did. The sentences are in words.go,
// the page's tables in tables.go, and terminal text and JSON in text.go.
package effects
