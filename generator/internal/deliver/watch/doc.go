// Package watch waits for the inputs of a site to change. It passes over hidden
// files, editors' backups, node_modules and folders that a build wrote.
package watch
