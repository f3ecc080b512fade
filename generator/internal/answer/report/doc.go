// Package report writes the answers of the terminal commands as text, Markdown
// and JSON. Whatever a user wrote stays text in all of them.
//
// It imports catalog, compare, query, view, words and shared packages.
package report
