// Package units writes and reads numbers the way people do, so that pages, the
// terminal and messages spell a figure alike. K is 1,024.
package units
