// Package generator is benchsite as a library: one function and one options
// struct for each command of the binary. An option has the name of its flag,
// and messages call it by that.
//
// Results go to the Stdout of an options struct's [Streams], and warnings and
// progress to its Stderr. [ErrUsage] and [ErrGate] tell errors apart.
//
// The package joins the stages under internal/, which do the work.
package generator
