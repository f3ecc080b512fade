// Package table is the one model of a table, and writes it as HTML, terminal
// text, Markdown and CSV. A cell carries its value and a [Tone] beside its text,
// so that no writer reads meaning from words or from a CSS class.
//
// Every writer keeps users' text as text.
//
// It imports run, units and diag.
package table
