package watch

import (
	"context"
	"io/fs"
	"maps"
	"time"
)

const pollInterval = 500 * time.Millisecond

// A stamp changes when its file does.
type stamp struct {
	size, modified int64
	mode           fs.FileMode
}

func (w *Watcher) poll(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pollInterval):
		}
		if stamps := w.scan(); !maps.Equal(stamps, w.stamps) {
			w.stamps = stamps
			return nil
		}
	}
}

func (w *Watcher) scan() map[string]stamp {
	stamps := make(map[string]stamp, len(w.stamps))
	for _, root := range w.roots {
		w.walk(root, func(name string, entry fs.DirEntry) {
			if entry.IsDir() {
				return // Its time also changes with the files that are ignored.
			}
			if info, err := entry.Info(); err == nil {
				stamps[name] = stamp{info.Size(), info.ModTime().UnixNano(), info.Mode()}
			}
		})
	}
	return stamps
}
