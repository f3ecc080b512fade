package output

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Replace replaces any single file whole or not at all, even if the machine
// crashes, and keeps its mode.
func Replace(file string, data []byte) error {
	if err := CheckWritable(file); err != nil {
		return err
	}
	old, err := os.Lstat(file)
	mode, exists := fs.FileMode(0o666), err == nil
	if exists {
		mode = old.Mode()
	}
	if !mode.IsRegular() {
		return os.WriteFile(file, data, 0o666) // A link or a device, such as /dev/stdout, must stay one.
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	draft, err := os.OpenFile(filepath.Join(filepath.Dir(file), ".benchsite-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if _, err = draft.Write(data); err == nil && exists {
		err = draft.Chmod(mode) // The umask may have narrowed it.
	}
	if err := cmp.Or(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), file)
}

// CheckWritable fails for a read-only file, which a rename would replace all the same.
func CheckWritable(file string) error {
	info, err := os.Stat(file)
	if err != nil || !info.Mode().IsRegular() {
		return nil //nolint:nilerr // There is nothing to overwrite.
	}
	if info.Mode()&0o222 == 0 {
		return errors.New("it is read-only")
	}
	opened, err := os.OpenFile(file, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return opened.Close()
}
