package diag

import (
	"errors"
	"io/fs"
)

// Unreadable describes a failure to read a file or a folder of a site.
func Unreadable(file string, err error) *Problem {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return &Problem{File: file, What: "cannot be read: " + err.Error(), Cure: "make it a readable file inside the site"}
}
