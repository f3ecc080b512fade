package formats

// MaxFileSize is the most bytes that a result file may have, also once it is
// decompressed. A caller can refuse a larger file without reading it.
const MaxFileSize = 512 << 20

// Limits that keep the work and the pages of one file small. Real files stay
// far below them.
const (
	maxRunCells  = 10_000  // measurements in one record
	maxFileCells = 100_000 // measurements in one file
	maxAxis      = 1_000   // contexts, or loads, in one record
	maxText      = 300     // characters kept of a name or a reason
)
