// Package chart holds one description of a chart. Lines and points are drawn
// twice: as static SVG that reads without scripts, and as the go-echarts options
// from which the page makes them interactive. Bars and strips of dots are ranks:
// rows of words, each with a small drawing.
//
// lines.go makes such a description from the cells of runs.
package chart
