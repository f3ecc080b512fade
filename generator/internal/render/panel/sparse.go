package panel

// Sparse reports whether a matrix would be mostly empty. Its cells are then
// listed, or the output would grow with the square of their number.
func Sparse(rows, loads, cells int) bool { return rows*loads > max(64, 4*cells) }
