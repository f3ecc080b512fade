// Package overview chooses the tables for a reader who has asked nothing yet: the
// owner's own, or else those that the shape of the data suggests.
package overview
