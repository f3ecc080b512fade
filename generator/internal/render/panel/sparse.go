package panel

// Sparse reports whether a matrix would be mostly empty. Its cells are then
// listed, or the output would grow with the square of their number.
func Sparse(rows, loads, cells int) bool { return rows*loads > max(64, 4*cells) }

// Crossed reports whether cells vary in two ways, and fill at least half of the matrix of both.
func Crossed(rows, columns, cells int) bool {
	return min(rows, columns) > 1 && cells > max(rows, columns) && 2*cells >= rows*columns
}
