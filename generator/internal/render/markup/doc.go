// Package markup renders the Markdown of pages and notes. Whatever the source
// holds, the result runs no script unless raw HTML was asked for.
//
// It does no I/O, and imports text, tomlfile and diag.
package markup
