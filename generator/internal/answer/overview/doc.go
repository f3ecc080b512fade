// Package overview answers a reader who has asked nothing yet. It chooses queries
// by the shape of the runs, and says what their tables bear out.
package overview
