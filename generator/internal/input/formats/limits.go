package formats

// MaxFileSize is the most bytes that a result file may have, also once it is
// decompressed. A caller can refuse a larger file without reading it.
const MaxFileSize = 512 << 20

// Limits that keep the work and the pages of one file small. Real files stay
// far below them.
const (
	maxRunCells  = 10_000      // measurements in one record
	maxFileCells = 200_000     // measurements in one file
	maxAxis      = 1_000       // contexts, or loads, in one record
	maxContext   = 100_000_000 // tokens
	maxRows      = 20_000      // rows of tables in one file
	maxRequests  = 500         // timings of single requests that are kept of one file
	maxColumns   = 200         // columns in one row
	maxLongText  = 1 << 20     // bytes of a command or of notes
	maxText      = 300         // characters kept of a name or a reason
)

// Bounds on how much of a file is searched for tables and for the facts round them.
const (
	maxStrays       = 100_000 // JSON objects, or lines that only look like a table's
	maxLine         = 16 << 10
	maxSurroundings = 256 << 10
)
