package publish

import (
	"fmt"
	"io/fs"
)

// A Site is a built site that is ready to be published.
type Site struct {
	fsys  fs.FS
	files []file
}

// A file carries the digests by which S3 and git name its content, so that it
// can be compared with a target's copy without a download.
type file struct {
	path string
	size int64
	md5  string
	blob string
}

// Read lists and hashes the files of a built site.
func Read(fsys fs.FS) (*Site, error) {
	site := &Site{fsys: fsys}
	err := fs.WalkDir(fsys, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path == ManifestName {
			return err
		}
		if !entry.Type().IsRegular() || !publishable(path) {
			return fmt.Errorf("%q cannot be published; remove or rename it", path)
		}
		content, err := fs.ReadFile(fsys, path)
		site.files = append(site.files, file{path, int64(len(content)), etagOf(content), blobID(content)})
		return err
	})
	return site, err
}
