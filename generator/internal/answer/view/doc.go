// Package view turns runs into what pages show: headline figures, cards,
// tables and charts, with every number already written out. Templates arrange
// these and compute nothing.
//
// It does no I/O, and imports chart, compare, query, words and shared packages.
package view
