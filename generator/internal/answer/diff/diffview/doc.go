// Package diffview lays out a difference as a [Page], as terminal text, Markdown
// and JSON ([Write]), and as data for the script that compares in a browser.
package diffview
