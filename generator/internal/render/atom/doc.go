// Package atom writes a feed. Its text is plain, which is Atom's default.
package atom
