// Package project reads a site's folder, says whether anything can be made of
// it, and plans its files. Every command that needs a site begins here.
package project
