//go:build unix

package disk

import (
	"errors"

	"golang.org/x/sys/unix"
)

// stampOf includes the change time, which unlike the modification time no
// program can set back.
func stampOf(path string) (stamp, error) {
	var st unix.Stat_t
	err := unix.Stat(path, &st)
	for errors.Is(err, unix.EINTR) {
		err = unix.Stat(path, &st)
	}
	return stamp{
		size: st.Size, modified: st.Mtim.Nano(), changed: st.Ctim.Nano(), inode: st.Ino,
		regular: st.Mode&unix.S_IFMT == unix.S_IFREG, folder: st.Mode&unix.S_IFMT == unix.S_IFDIR,
	}, err
}
