// Package themes embeds the default theme in the binary.
package themes
