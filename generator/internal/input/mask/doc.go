// Package mask is the one answer to what is private: secrets, the names and
// addresses of machines, and the names of users.
//
// A [Masker] finds them in free text by their names and shapes, and returns a
// [Finding] for each. The launch parser reports findings of its own, which
// [Masker.Known] hides. [Masker.Knowing] then hides the same words wherever
// else they stand. [Places] and [URL] are for the messages of other programs.
//
// It does no I/O, and imports nothing of benchsite.
package mask
