// Package tomlfile reads the TOML that people write by hand. Beyond parsing, it
// gives every fault a position, warns of unknown keys with a suggestion, and
// keeps values as they were spelled, so that version = 0.30 stays "0.30".
//
// It does no I/O, and imports diag and text.
package tomlfile
