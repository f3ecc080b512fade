// Package readme finds the blocks of a Markdown file that benchsite keeps
// current, and rewrites them without changing any other byte.
package readme
