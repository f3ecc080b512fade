// Package process starts a server from a shell command, and stops it together
// with everything that it started.
package process
