package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats"
	"benchsite/generator/internal/input/launch"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/model/run"
)

// A result is what a source held.
type result struct {
	format  string
	skipped string
	// cure is set if what was skipped looks like a result.
	cure string
	// setAside counts the cells that a rule's "where" left out.
	setAside int
	records  []*record
	problems []*diag.Problem
}

// A record is one of a reader's, masked and with its cells in order.
type record struct {
	formats.Record
	// command is what the record's own launch command says.
	command launch.Command
	// settings are those that the tool recorded beyond the command, under their canonical names.
	settings []run.Setting
	masked   []mask.Finding
	// shape is equal for records that may be twins.
	shape uint64
}

// published reports whether a record is the run.json of a finished run, whose
// rows and words are already settled.
func (r *record) published() bool { return r.Run.ID != "" }

// recordedSettings leaves out what the command says, as metadata may replace the command.
func (r *record) recordedSettings() []run.Setting {
	settings := r.Run.Launch.Settings
	if !r.published() {
		settings = launch.Canonical(cmp.Or(r.Run.Engine.Name, r.command.Engine), settings)
	}
	return slices.DeleteFunc(slices.Clone(settings), func(s run.Setting) bool { return slices.Contains(r.command.Settings, s) })
}

// readersPerCore keeps the cores busy while files come from a disk.
const readersPerCore = 8

// parallel calls do for each index below n, several at a time. A call may use
// its buffer as it likes.
func parallel(ctx context.Context, n int, do func(i int, buf *[]byte)) error {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(n, readersPerCore*runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			var buf []byte
			for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				do(i, &buf)
			}
		})
	}
	workers.Wait()
	return ctx.Err()
}

func (l *loader) readSources(ctx context.Context) error {
	var mu sync.Mutex
	done := 0
	return parallel(ctx, len(l.sources), func(i int, buf *[]byte) {
		l.sources[i].result = l.readResult(l.sources[i].path, l.sources[i].ownFormats(), buf)
		if l.Progress != nil {
			mu.Lock()
			defer mu.Unlock()
			done++
			l.Progress(done, len(l.sources))
		}
	})
}

// codeExtensions mark the files of programs, which may well quote a result.
var codeExtensions = strings.Fields(".py .sh .bash .zsh .ps1 .js .mjs .ts .go .rs .c .cc .cpp .h .java .rb .patch .diff")

// readResult reads a file by the readers, or else as a format of one's own.
func (l *loader) readResult(path string, own []formats.OwnFormat, buf *[]byte) *result {
	if slices.Contains(codeExtensions, strings.ToLower(filepath.Ext(path))) {
		return &result{skipped: "source code"}
	}
	key, read := cacheKey{path, "result"}, formats.Read
	if own != nil {
		key.kind = fmt.Sprintf("%q", own)
		read = func(data []byte) (formats.File, error) { return formats.ReadOwn(data, own...) }
	}
	r, err := parseFile(l.Cache, key, formats.MaxFileSize, buf, func(data []byte) *result {
		file, err := read(data)
		return newResult(l.privacy, path, file, err)
	})
	switch {
	case errors.Is(err, errBinary):
		return &result{skipped: "not a text file"}
	case errors.Is(err, errTooLarge) && own == nil && !beginsLikeAResult(path):
		return &result{skipped: "a large file that is no benchmark result"}
	case errors.Is(err, errTooLarge):
		return &result{problems: []*diag.Problem{{
			File: path, What: fmt.Sprintf("not read, as it is larger than %d MiB", formats.MaxFileSize>>20),
			Cure: "save the result without per-request detail, or list the file under exclude in " + defaultsName,
		}}}
	case err != nil:
		return &result{problems: []*diag.Problem{unreadable(path, err)}}
	}
	return r
}

func beginsLikeAResult(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return true
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, formats.HeadSize))
	return err != nil || formats.Resembles(head)
}

func newResult(words mask.Words, path string, file formats.File, err error) *result {
	if err != nil {
		problem, ok := errors.AsType[*diag.Problem](err)
		if !ok {
			problem = &diag.Problem{What: err.Error()}
		}
		return &result{problems: placed(path, problem)}
	}
	r := &result{format: file.Format, setAside: file.SetAside, problems: placed(path, file.Problems...)}
	for _, read := range file.Records {
		rec := &record{Record: read}
		rec.command, rec.masked = hideRecord(words, &rec.Run, rec.published())
		rec.settings = rec.recordedSettings()
		if repo, name := text.ModelName(rec.Run.Model.Name); repo != "" && !rec.published() {
			rec.Run.Model.Name, rec.Run.Model.Repo = name, cmp.Or(rec.Run.Model.Repo, repo)
		}
		run.Sort(rec.Run.Measurements)
		rec.shape = shapeOf(&rec.Run)
		r.records = append(r.records, rec)
	}
	if len(r.records) == 0 {
		r.skipped, r.cure = mask.Text(cmp.Or(file.Skipped, "no result in a known format")), file.Cure
	}
	return r
}

// placed returns problems with their file. They may quote it, so they are masked.
func placed(path string, problems ...*diag.Problem) []*diag.Problem {
	var all []*diag.Problem
	for _, problem := range problems {
		p := *problem
		p.File, p.What, p.Cure = path, mask.Text(p.What), mask.Text(p.Cure)
		all = append(all, &p)
	}
	return all
}

// reportMetadata reports the problems of the metadata files that describe something.
func (l *loader) reportMetadata() {
	for _, ref := range l.metadata {
		l.catalog.Inputs = append(l.catalog.Inputs, ref.path, cmp.Or(ref.script.path, ref.path))
		if ref.used {
			l.report(ref.problems...)
			l.report(ref.script.problems...)
		}
	}
}
