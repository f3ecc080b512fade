// Package markup renders the Markdown of pages and notes. Whatever the source
// holds, the result runs no script unless raw HTML was asked for.
package markup
