// Package launch understands the command that started an inference server, and
// hides what is private in any text.
//
// [Parse] turns a command, a script or a deployment file into named settings, so
// that two spellings of one launch are equal and one changed flag is one
// difference. It runs nothing and never supplies a default. [Mask] replaces
// secrets, private addresses and home folders.
//
// It does no I/O, and imports run.
package launch
