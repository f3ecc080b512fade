package runner

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"benchsite/generator/internal/deliver/output"
	"benchsite/generator/internal/model/run"
)

const (
	resultName   = "run.json"
	metadataName = "run.toml"
	lockName     = ".lock"
)

// A folder is the place of one run under results/.
type folder struct {
	dir   string
	saved *run.Run // nil when there is none
	data  []byte   // that saved was read from
}

// openFolder reads the run in dir. It refuses a folder with anything else but
// metadata, since the site would merge that into the run.
func openFolder(dir string) (*folder, error) {
	f := &folder{dir: dir}
	var err error
	if f.data, err = os.ReadFile(f.file()); errors.Is(err, fs.ErrNotExist) {
		return f, checkVacant(dir)
	} else if err != nil {
		return nil, err
	}
	// An unknown key would be lost when the run is saved again.
	decoder := json.NewDecoder(bytes.NewReader(f.data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&f.saved); err != nil {
		return nil, fmt.Errorf("%s is not as the runner wrote it (%w); mend it, or choose another name", f.file(), err)
	}
	if f.saved == nil || f.saved.Schema != run.Schema || f.saved.Tool.Name != toolName {
		return nil, fmt.Errorf("%s was not measured by this runner; choose another name", f.file())
	}
	if !hasSettings(f.saved) {
		f.saved.Resume = migrate(f.saved.Method.Facts)
	}
	return f, nil
}

func hasSettings(r *run.Run) bool { return r.Resume.DurationS > 0 }

func checkVacant(dir string) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		if name := entry.Name(); name != metadataName && !strings.HasPrefix(name, ".") {
			return fmt.Errorf("%s already holds %s; choose another name", dir, name)
		}
	}
	return err
}

func (f *folder) file() string { return filepath.Join(f.dir, resultName) }

func (f *folder) cells() []run.Measurement {
	if f.saved == nil {
		return nil
	}
	return f.saved.Measurements
}

// claim makes the folder this process's alone, provided that it is still as it was read.
func (f *folder) claim() (release func(), err error) {
	if err := os.MkdirAll(f.dir, 0o755); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(f.dir, lockName))
	// Where a file system has no locks, the comparison below has to do.
	if locked, err := lock.TryLock(); err == nil && !locked {
		return nil, fmt.Errorf("another benchsite is measuring into %s; wait for it, or choose another name", f.dir)
	}
	release = func() {
		_ = lock.Close()
		_ = os.Remove(lock.Path()) // A lock file that stays behind holds nothing.
	}
	now, err := openFolder(f.dir)
	if err == nil && !bytes.Equal(now.data, f.data) {
		err = fmt.Errorf("%s changed just now; try again", f.file())
	}
	if err != nil {
		release()
		return nil, err
	}
	return release, nil
}

func (f *folder) save(r *run.Run) error {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(r); err != nil {
		return err
	}
	return output.Replace(f.file(), data.Bytes())
}

// saveMetadata writes run.toml unless there is one, which is the user's.
func (f *folder) saveMetadata(text string) error {
	file := filepath.Join(f.dir, metadataName)
	if _, err := os.Lstat(file); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return output.Replace(file, []byte(text))
}
