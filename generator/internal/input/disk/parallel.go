package disk

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// readersPerCore keeps the cores busy while files come from a disk.
const readersPerCore = 8

// Parallel calls do for each index below n, several at a time. A call may use
// its buffer as it likes.
func Parallel(ctx context.Context, n int, do func(i int, buf *[]byte)) error {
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
