// Package card draws a run as a picture to post: its title, its headline
// figures and its main matrix.
//
// One layout, a list of boxes and lines of text, is written either as SVG or
// as PNG. The PNG is drawn with the fonts that are compiled in, so it is the
// same on every machine.
//
// It does no I/O, and imports chart, view, words and shared packages.
package card
