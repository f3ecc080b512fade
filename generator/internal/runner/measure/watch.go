package measure

import (
	"context"
	"runtime"
	"sync"
	"time"
)

func (b *Bench) pollInterval() time.Duration { return min(time.Second, b.Duration/8) }

// poll reads something at intervals, away from the measuring path. The function
// that it returns ends the watch and gives the readings, of which a nil read has none.
func poll[T any](ctx context.Context, interval time.Duration, read func(context.Context) (T, bool)) func() []T {
	ctx, cancel := context.WithCancel(ctx)
	var readings []T
	var reader sync.WaitGroup
	reader.Go(func() {
		for read != nil && sleep(ctx, interval) {
			if reading, ok := read(ctx); ok {
				readings = append(readings, reading)
			}
		}
	})
	return func() []T {
		cancel()
		reader.Wait()
		return readings
	}
}

// lag is how far this process fell behind the clock. A client that cannot keep
// up reads tokens late, and would blame the server for it.
type lag struct {
	lost  time.Duration // the sum of the delays that are more than jitter
	worst time.Duration
}

// watchLag times a goroutine that waits its turn among the streams' readers.
func watchLag(ctx context.Context) func() lag {
	const interval, jitter = 10 * time.Millisecond, 50 * time.Millisecond
	previous := time.Now()
	delays := poll(ctx, interval, func(context.Context) (time.Duration, bool) {
		runtime.Gosched() // A timer alone would jump the queue.
		late := time.Since(previous) - interval
		previous = time.Now()
		return late, late > jitter
	})
	return func() (l lag) {
		for _, late := range delays() {
			l = lag{l.lost + late, max(l.worst, late)}
		}
		return l
	}
}
