package output

import (
	"os"
	"path/filepath"
	"runtime"

	"github.com/gofrs/flock"

	"benchsite/generator/internal/base/diag"
)

// lock keeps other builds out of dir until unlock is called. The system drops
// the lock of a process that dies, so a lock file left behind stops nobody.
func lock(dir string) (unlock func(), err error) {
	name := filepath.Join(dir, lockName)
	if info, err := os.Lstat(name); err == nil && !info.Mode().IsRegular() {
		return nil, &diag.Problem{File: name, What: "a build needs this name for its lock file", Cure: "move it away"}
	}
	busy := &diag.Problem{
		File: dir,
		What: "another build is writing to this folder",
		Cure: "let it finish, or choose another output folder",
	}
	// NFS grants an exclusive lock only on a file that is open for writing.
	file := flock.New(name, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	locked, err := file.TryLock()
	if err != nil {
		return nil, fileProblem(dir, err)
	}
	if !locked {
		return nil, busy
	}
	// The last holder may have removed the file between our opening and locking it.
	held, heldErr := file.Stat()
	named, namedErr := os.Lstat(name)
	if heldErr != nil || namedErr != nil || !os.SameFile(held, named) {
		file.Close()
		return nil, busy
	}
	return func() {
		if runtime.GOOS == "windows" {
			// An open file cannot be removed there, which also protects the next holder's.
			file.Close()
		}
		os.Remove(name)
		file.Close()
	}, nil
}
