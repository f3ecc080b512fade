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
	"benchsite/generator/internal/input/formats"
)

func (l *loader) readSources(ctx context.Context) error {
	var mu sync.Mutex
	done := 0
	return parallel(ctx, len(l.sources), func(i int, buf *[]byte) {
		l.sources[i].result = l.readResult(l.sources[i].path, ownFormats(l.sources[i].layers), buf)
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
	kind, read := "result", formats.Read
	if own != nil {
		kind = fmt.Sprintf("%q", own)
		read = func(data []byte) (formats.File, error) { return formats.ReadOwn(data, own...) }
	}
	r, err := parseFile(l.Cache, path, kind, formats.MaxFileSize, buf, func(data []byte) *result {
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
