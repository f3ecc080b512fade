// Package prompt writes conversations of prose, code or JSON, or reads the
// user's own, and brings them to a length in tokens as the server counts them.
package prompt
