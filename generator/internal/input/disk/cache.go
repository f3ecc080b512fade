package disk

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"runtime"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/sync/semaphore"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/mask"
)

// A Cache remembers what files held. A load with a cache gives the same catalog
// as one without. The zero Cache is ready to use, by one load at a time.
type Cache struct {
	mu sync.Mutex
	// entries holds what this load used, and older what earlier ones did.
	entries, older map[cacheKey]cacheEntry
	// words are those that the entries were masked by.
	words mask.Words
}

type cacheKey struct {
	path string
	kind string // a file can be read as more than one thing
}

type cacheEntry struct {
	stamp stamp
	// settled is set if any change after the read was bound to alter the stamp.
	settled bool
	sum     uint64
	value   any
}

// A stamp tells versions of a file apart without reading it.
type stamp struct {
	size              int64
	modified, changed int64 // nanoseconds
	inode             uint64
	regular, folder   bool
}

// settledAt reports whether the file system's clock has moved on from the stamp.
// Until it has, a second edit of the same size would leave the stamp as it is.
func (s stamp) settledAt(now time.Time) bool {
	tick := 50 * time.Millisecond
	if s.changed%int64(time.Second) == 0 {
		tick = 3 * time.Second // FAT and some network file systems keep no fractions.
	}
	return now.Sub(time.Unix(0, s.changed)) > tick
}

// Begin starts a load. Other words to mask by empty the cache.
func (c *Cache) Begin(words mask.Words) {
	if c != nil && (!slices.Equal(c.words.Hide, words.Hide) || !slices.Equal(c.words.Keep, words.Keep)) {
		c.entries, c.older, c.words = nil, nil, words
	}
	if c != nil && c.older == nil { // After an interrupted load, both maps still count.
		c.entries, c.older = make(map[cacheKey]cacheEntry, len(c.entries)), c.entries
	}
}

// Sweep forgets the files that this load did not ask for.
func (c *Cache) Sweep() {
	if c != nil {
		c.older = nil
	}
}

func (c *Cache) get(key cacheKey) (cacheEntry, bool) {
	if c == nil {
		return cacheEntry{}, false
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	entry, ok := c.entries[key]
	if !ok {
		entry, ok = c.older[key]
	}
	return entry, ok
}

func (c *Cache) put(key cacheKey, entry cacheEntry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries[key] = entry
}

var (
	errNotRegular = errors.New("not an ordinary file")
	// ErrTooLarge says that a file is over its limit.
	ErrTooLarge = errors.New("too large")
	// ErrBinary says that a file holds no text.
	ErrBinary = errors.New("not text")
)

// Files above largeFile take turns, which bounds memory however many cores there are.
const largeFile = 8 << 20

var largeFiles = semaphore.NewWeighted(256 << 20)

// parsing admits one file for each core, since a small one may decompress to much.
var parsing = make(chan struct{}, runtime.GOMAXPROCS(0))

// Parse returns what parse makes of a file, from the cache if it can. Kind
// names the parser. The bytes live in buf, which parse must not keep.
func Parse[T any](c *Cache, path, kind string, limit int64, buf *[]byte, parse func([]byte) T) (T, error) {
	var none T
	key, now := cacheKey{path, kind}, time.Now()
	st, err := stampOf(key.path)
	if err != nil {
		return none, err
	}
	entry, known := c.get(key)
	if known && entry.settled && entry.stamp == st {
		c.put(key, entry)
		return entry.value.(T), nil
	}
	if st.size > largeFile {
		weight := min(st.size, 256<<20)
		_ = largeFiles.Acquire(context.Background(), weight) // Fails only when its context ends.
		defer largeFiles.Release(weight)
		buf = new([]byte)
	}
	data, err := readText(key.path, st, limit, buf)
	if err != nil {
		return none, err
	}
	parsing <- struct{}{}
	defer func() { <-parsing }()
	if c == nil {
		return parse(data), nil
	}
	if sum := xxhash.Sum64(data); !known || sum != entry.sum {
		entry.sum, entry.value = sum, parse(data)
	}
	entry.stamp, entry.settled = st, st.settledAt(now)
	c.put(key, entry)
	return entry.value.(T), nil
}

const gzipMagic = "\x1f\x8b"

// readText reads a file into buf. It gives up on weights and images at their first bytes.
func readText(path string, st stamp, limit int64, buf *[]byte) ([]byte, error) {
	if !st.regular && !st.folder {
		return nil, errNotRegular // Opening a pipe would wait for a writer.
	}
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0) // The flag spares package os four system calls.
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content := bytes.NewBuffer((*buf)[:0])
	if _, err := content.ReadFrom(io.LimitReader(file, text.HeadLength)); err != nil {
		return nil, err
	}
	if head := content.Bytes(); !bytes.HasPrefix(head, []byte(gzipMagic)) && text.IsBinary(head) {
		return nil, ErrBinary
	}
	if st.size > limit {
		return nil, ErrTooLarge
	}
	content.Grow(int(st.size) + bytes.MinRead)
	if _, err := content.ReadFrom(io.LimitReader(file, limit)); err != nil {
		return nil, err
	}
	*buf = content.Bytes()
	return *buf, nil
}
