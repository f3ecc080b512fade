package themes

import (
	"embed"
	"io/fs"
)

//go:embed default
var embedded embed.FS

// Default returns the files of the default theme.
func Default() fs.FS {
	files, _ := fs.Sub(embedded, "default") // Only a malformed name can fail.
	return files
}
