package publish

import (
	"crypto/md5"
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"io"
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
		f, err := hashFile(fsys, path)
		site.files = append(site.files, f)
		return err
	})
	if err != nil {
		return nil, err
	}
	return site, nil
}

func hashFile(fsys fs.FS, path string) (file, error) {
	content, err := fsys.Open(path)
	if err != nil {
		return file{}, err
	}
	defer content.Close()
	info, err := content.Stat()
	if err != nil {
		return file{}, err
	}
	etag, blob := md5.New(), sha1.New()
	fmt.Fprintf(blob, "blob %d\x00", info.Size())
	if _, err := io.Copy(io.MultiWriter(etag, blob), content); err != nil {
		return file{}, err
	}
	return file{path, info.Size(), hex.EncodeToString(etag.Sum(nil)), hex.EncodeToString(blob.Sum(nil))}, nil
}
