// Package panel has the parts that several pages are made of: sections, the
// tables between which a reader switches, and links.
package panel
