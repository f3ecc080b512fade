// Package queryview words and lays out what a query found: as a [Table], a [Plot],
// a spreadsheet or one figure, for pages, terminals, Markdown and JSON.
package queryview
