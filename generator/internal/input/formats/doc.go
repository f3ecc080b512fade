// Package formats reads the result files of benchmark tools: bytes in,
// measurements and facts out. A file is recognised by its content, never by its
// name, and only known fields are taken from it. It does no I/O.
//
// [Read] works in four steps:
//
//  1. The bytes become plain text ([pasted.Plain]).
//  2. Each JSON object and table goes to the first reader that knows it ([scan]),
//     and console output to those whose cues it has.
//  3. A file with no benchmark may have timings of single requests, or a failure,
//     or only look like a result.
//  4. Labels part setups, and every cell is vetted, so that no impossible figure is valid.
//
// To add a tool, write a [reader.Reader] in the package of its family, and list it in read.go.
package formats
