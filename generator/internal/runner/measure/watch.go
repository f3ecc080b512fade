package measure

import (
	"context"
	"runtime"
	"sync"
	"time"
)

// watch calls read after each interval, away from the measuring path. The
// function that it returns ends the watch.
func watch(ctx context.Context, interval time.Duration, read func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var reader sync.WaitGroup
	reader.Go(func() {
		for sleep(ctx, interval) {
			read(ctx)
		}
	})
	return func() {
		cancel()
		reader.Wait()
	}
}

func (b *Bench) pollInterval() time.Duration { return min(time.Second, b.Duration/8) }

// poll reads something at intervals. The function that it returns ends the
// watch and gives the readings.
func poll[T any](ctx context.Context, interval time.Duration, read func(context.Context) (T, bool)) func() []T {
	var readings []T
	stop := watch(ctx, interval, func(ctx context.Context) {
		if reading, ok := read(ctx); ok {
			readings = append(readings, reading)
		}
	})
	return func() []T {
		stop()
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
	var l lag
	previous := time.Now()
	stop := watch(ctx, interval, func(context.Context) {
		runtime.Gosched() // A timer alone would jump the queue.
		now := time.Now()
		late := now.Sub(previous) - interval
		previous = now
		l.worst = max(l.worst, late)
		if late > jitter {
			l.lost += late
		}
	})
	return func() lag {
		stop()
		return l
	}
}
