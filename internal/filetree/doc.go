// Package filetree lets tests write a folder from a map and read one back.
//
// It imports nothing else of this module.
package filetree
