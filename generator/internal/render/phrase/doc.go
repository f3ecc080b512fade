// Package phrase has the words that several answers use: lists, phrases with
// blanks, and the names of a run's day, engine, cells and command.
package phrase
