// Package filetree lets tests write a folder from a map and read one back.
package filetree
