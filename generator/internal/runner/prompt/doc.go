// Package prompt writes conversations of varied English prose, and cuts them
// to a length in tokens as the server counts them.
//
// It imports chat.
package prompt
