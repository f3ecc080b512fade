// Package generator is benchsite as a library: one function and one options
// struct for each command of the binary.
//
// Results go to an options struct's Stdout, and warnings and progress to its
// Stderr. A nil writer discards.
package generator
