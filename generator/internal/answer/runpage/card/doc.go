// Package card lays out a run as a picture to post: its title, its headline
// figures and its main matrix.
package card
