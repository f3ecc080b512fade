package catalog

import (
	"cmp"
	"context"
	"errors"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/tomlfile"
	"benchsite/generator/internal/input/disk"
	"benchsite/generator/internal/input/metadata"
)

func (l *loader) readMetadata(ctx context.Context) error {
	return disk.Parallel(ctx, len(l.metadata), func(i int, buf *[]byte) {
		ref := l.metadata[i]
		if ref.Content == nil {
			ref.Content = l.readTOML(ref, buf)
		}
		ref.Script = l.readScript(ref, buf)
	})
}

func (l *loader) readTOML(ref *metadata.Layer, buf *[]byte) *metadata.Content {
	if ref.Link {
		if _, problem := l.resolve(ref.Path); problem != nil {
			return &metadata.Content{Problems: []*diag.Problem{problem}}
		}
	}
	m, err := disk.Parse(l.Cache, ref.Path, "metadata", tomlfile.MaxSize, buf, func(data []byte) *metadata.Content {
		return metadata.Parse(l.privacy, ref.Path, data)
	})
	if errors.Is(err, disk.ErrTooLarge) || errors.Is(err, disk.ErrBinary) {
		return &metadata.Content{Problems: []*diag.Problem{{File: ref.Path, What: "this is not a text file of at most 1 MiB", Cure: "check that it is the file you meant"}}}
	}
	if err != nil {
		return &metadata.Content{Problems: []*diag.Problem{unreadable(ref.Path, err)}}
	}
	return m
}

// reportMetadata reports the problems of the metadata files that describe something.
func (l *loader) reportMetadata() {
	for _, ref := range l.metadata {
		l.catalog.Inputs = append(l.catalog.Inputs, ref.Path, cmp.Or(ref.Script.Path, ref.Path))
		if ref.Used {
			l.report(ref.Problems...)
			l.report(ref.Script.Problems...)
		}
	}
}
