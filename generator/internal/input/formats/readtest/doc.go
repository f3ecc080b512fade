// Package readtest has a small file of each format, and helpers for the tests of readers.
package readtest
