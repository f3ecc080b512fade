// Package query says which measurements a question selects, and how they are
// laid out.
//
//  1. [Parse] reads the words of a question into a [Query].
//  2. [NewData] gives every value of every dimension a number, once a site.
//  3. [Data.Table] filters the measurements (filter.go), puts each in its row and
//     column, splits the rows in which several share a place (layout.go), and
//     marks the best (rank.go). A plot is a table whose rows are lines.
//
// Nothing is averaged, and results are data that package queryview words.
// The explore page does step 3 again in the browser, and a test holds the two to one answer.
package query
