// Package formats reads the result files of benchmark tools: bytes in,
// measurements and facts out. A file is recognised by its content, never by its
// name, and only known fields are taken from it.
//
// [Read] works in five steps:
//
//  1. The bytes become plain UTF-8 text (text.go).
//  2. The JSON objects and tables in the text are found, whatever lies round
//     them (objects.go, table.go), with the labels above them (outline.go).
//  3. Each goes to the first of the readers that knows it, and console output to
//     those whose cues it has (read.go). A reader takes fields without checking
//     for errors: the first fault is kept, with its position, in the source
//     (source.go, field.go).
//  4. A file with no benchmark may have timings of single requests (requests.go)
//     or a failure (failure.go), or only look like a result (lookalike.go).
//  5. Labels part setups (sections.go), and every cell is vetted, so that no
//     impossible figure is valid (vet.go).
//
// To add a tool, write a reader in a file of its own and list it in read.go.
// [ReadOwn] reads a format that a rule describes (own.go).
//
// It does no I/O, and imports loosejson and shared packages.
package formats
