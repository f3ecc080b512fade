// Package describe guesses the rules of a defaults.toml from the paths of
// result files and from what the files record.
//
// Paths of one depth are a layout, cut into columns: the folders, the fields
// of the names, and the words that only some names have. A column is about the
// cells if files that differ only in it measure different things, and else about
// the setup. No guess is offered before the site has been loaded with it.
package describe
