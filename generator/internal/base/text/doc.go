// Package text is the one way to read what people and tools write: bytes as
// text ([Decode]), a date ([Date]) and a number ([Number]). A spelling that is
// accepted in one kind of file is thereby accepted in all.
package text
