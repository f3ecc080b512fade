package disk

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"benchsite/generator/internal/input/mask"
)

// loadOne writes a file, unless content is empty, and reads it as one load would.
func loadOne(t *testing.T, c *Cache, path, content string) string {
	t.Helper()
	if content != "" {
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	c.Begin(mask.Words{})
	defer c.Sweep()
	got, err := Parse(c, path, "text", 100, new([]byte), func(data []byte) string { return string(data) })
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func TestTheCacheTrustsOnlySettledStamps(t *testing.T) {
	key := cacheKey{filepath.Join(t.TempDir(), "x"), "text"}
	for settled, want := range map[bool]string{false: "2", true: "1"} {
		cache := &Cache{}
		loadOne(t, cache, key.path, "1")
		loadOne(t, nil, key.path, "2")

		// An edit within one tick of the file system's clock leaves the stamp as it was.
		entry := cache.entries[key]
		entry.stamp, _ = stampOf(key.path)
		entry.settled = settled
		cache.entries[key] = entry
		if got := loadOne(t, cache, key.path, ""); got != want {
			t.Errorf("settled %v: got %v, want %v", settled, got, want)
		}
	}
	whole, fine := stamp{changed: 100e9}, stamp{changed: 100e9 + 1}
	if now := time.Unix(101, 0); whole.settledAt(now) || !fine.settledAt(now) || fine.settledAt(time.Unix(100, 1e6)) {
		t.Error("stamps settle at the wrong time")
	}
}

func TestTheCacheForgetsWhatALoadDidNotRead(t *testing.T) {
	dir, cache := t.TempDir(), &Cache{}
	loadOne(t, cache, filepath.Join(dir, "a"), "1")
	loadOne(t, cache, filepath.Join(dir, "b"), "1")
	if n := len(cache.entries) + len(cache.older); n != 1 {
		t.Errorf("%d entries", n)
	}
}
