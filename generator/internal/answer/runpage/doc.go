// Package runpage says all there is to say about one run: a [Report] of its
// headline, matrices, charts and setup, for its page or as a post in Markdown.
// Every number is written out here, so that templates compute nothing.
package runpage
