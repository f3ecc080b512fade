package catalog

import (
	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/tomlfile"
	"cmp"
	"context"
	"errors"
)

func (l *loader) readMetadata(ctx context.Context) error {
	return parallel(ctx, len(l.metadata), func(i int, buf *[]byte) {
		ref := l.metadata[i]
		ref.metadata = l.readTOML(ref, buf)
		ref.script = l.readScript(ref, buf)
	})
}

func (l *loader) readTOML(ref *metadataRef, buf *[]byte) *metadata {
	if ref.link {
		if _, problem := l.resolve(ref.path); problem != nil {
			return &metadata{problems: []*diag.Problem{problem}}
		}
	}
	m, err := parseFile(l.Cache, ref.path, "metadata", tomlfile.MaxSize, buf, func(data []byte) *metadata {
		return parseMetadata(l.privacy, ref.path, data)
	})
	if errors.Is(err, errTooLarge) || errors.Is(err, errBinary) {
		return &metadata{problems: []*diag.Problem{{File: ref.path, What: "this is not a text file of at most 1 MiB", Cure: "check that it is the file you meant"}}}
	}
	if err != nil {
		return &metadata{problems: []*diag.Problem{unreadable(ref.path, err)}}
	}
	return m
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
