//go:build !unix

package disk

import "os"

func stampOf(path string) (stamp, error) {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}, err
	}
	modified := info.ModTime().UnixNano()
	return stamp{size: info.Size(), modified: modified, changed: modified, regular: info.Mode().IsRegular(), folder: info.IsDir()}, nil
}
