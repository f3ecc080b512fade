// Package chart holds one description of a line chart and draws it twice: as
// static SVG that reads without scripts, and as the go-echarts options from
// which the page makes it interactive.
//
// Ranks, of bars or of strips of dots, say their figures in words and are only static.
//
// lines.go makes such a description from the cells of runs.
package chart
