package reader

// Limits that keep the work and the pages of one file small. Real files stay
// far below them.
const (
	MaxRunCells  = 10_000      // measurements in one record
	maxFileCells = 200_000     // measurements in one file
	MaxAxis      = 1_000       // contexts, or loads, in one record
	MaxContext   = 100_000_000 // tokens
	MaxRows      = 20_000      // rows of tables in one file
	MaxRequests  = 500         // timings of single requests that are kept of one file
	MaxSamples   = 1_000_000   // requests in the lists of one test
	MaxColumns   = 200         // columns in one row
	MaxLongText  = 1 << 20     // bytes of a command or of notes
)

// Bounds on how much of a file is searched for tables and for the facts round them.
const (
	MaxStrays       = 100_000 // JSON objects, or lines that only look like a table's
	MaxSurroundings = 256 << 10
)
