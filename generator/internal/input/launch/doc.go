// Package launch understands the command that started an inference server.
//
// [Parse] turns a command, a script or a deployment file into named settings, so
// that two spellings of one launch are equal and one changed flag is one
// difference. It runs nothing and never supplies a default. [Masked] also hides
// what is private in it, with package mask. [Excerpt] and [Command.Withhold] decide
// how much of it is published.
//
// It does no I/O. What differs between servers is in package engines.
package launch
