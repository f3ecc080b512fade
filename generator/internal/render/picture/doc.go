// Package picture writes one [Drawing] of boxes, strokes and text as SVG or as PNG,
// and draws a chart so. The PNG uses the fonts that are compiled in, and is the
// same on every machine.
package picture
