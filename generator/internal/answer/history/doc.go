// Package history says whether an upgrade hurt. [Find] follows each setup across
// versions and dates, and marks its regressions. The sentences are in words.go,
// the page's table and chart in tables.go, and terminal text and JSON in text.go.
package history
