package catalog

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/input/disk"
	"benchsite/generator/internal/input/formats"
	"benchsite/generator/internal/input/formats/own"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/input/formats/serving"
	"benchsite/generator/internal/input/grouping"
	"benchsite/generator/internal/input/metadata"
)

func (l *loader) readSources(ctx context.Context) error {
	var mu sync.Mutex
	done := 0
	return disk.Parallel(ctx, len(l.sources), func(i int, buf *[]byte) {
		l.sources[i].Result = l.readResult(l.sources[i].Path, metadata.OwnFormats(l.sources[i].Layers), buf)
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
func (l *loader) readResult(path string, rules []own.Rule, buf *[]byte) *grouping.Result {
	if slices.Contains(codeExtensions, strings.ToLower(filepath.Ext(path))) {
		return &grouping.Result{Skipped: "source code"}
	}
	kind, read := "result", formats.Read
	if rules != nil {
		kind = fmt.Sprintf("%q", rules)
		read = func(data []byte) (reader.File, error) { return formats.ReadOwn(data, rules...) }
	}
	r, err := disk.Parse(l.Cache, path, kind, pasted.MaxFileSize, buf, func(data []byte) *grouping.Result {
		file, err := read(data)
		return grouping.NewResult(l.privacy, path, file, err)
	})
	switch {
	case errors.Is(err, disk.ErrBinary):
		return &grouping.Result{Skipped: "not a text file"}
	case errors.Is(err, disk.ErrTooLarge) && rules == nil && !beginsLikeAResult(path):
		return &grouping.Result{Skipped: "a large file that is no benchmark result"}
	case errors.Is(err, disk.ErrTooLarge):
		return &grouping.Result{Problems: []*diag.Problem{{
			File: path, What: fmt.Sprintf("not read, as it is larger than %d MiB", pasted.MaxFileSize>>20),
			Cure: "save the result without per-request detail, or list the file under exclude in " + metadata.DefaultsFile,
		}}}
	case err != nil:
		return &grouping.Result{Problems: []*diag.Problem{unreadable(path, err)}}
	case r.Format.Name == serving.AIPerf.Name && isSparePhase(path):
		return &grouping.Result{Skipped: "AIPerf's warm-up, or its copy of a part of the result"}
	}
	return r
}

// isSparePhase reports whether a file in AIPerf's phases/NAME/ is a warm-up or
// part of the summary above it. Nothing in the file tells it from a summary.
func isSparePhase(path string) bool {
	phases, name := filepath.Split(filepath.Dir(path))
	if filepath.Base(phases) != "phases" {
		return false
	}
	_, err := os.Stat(filepath.Join(phases, "..", filepath.Base(path)))
	return err == nil || strings.HasPrefix(name, "warmup")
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
