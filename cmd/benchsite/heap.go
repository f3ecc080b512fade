package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// heapFloor is how much memory a build may take before it collects garbage.
// Starting from Go's 4 MiB, a build of 1,000 runs collects twice as often.
const heapFloor = 112 << 20

// raiseHeapFloor collects only at the floor until half of that is in use, and then as Go does.
func raiseHeapFloor() {
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(heapFloor)
	afterEachCollection(func() (again bool) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		if metrics.Read(live); live[0].Value.Uint64() < heapFloor/2 {
			return true
		}
		debug.SetGCPercent(100)
		debug.SetMemoryLimit(math.MaxInt64)
		return false
	})
}

func afterEachCollection(do func() (again bool)) {
	// The garbage holds a pointer, or it might share its block with a live value.
	runtime.AddCleanup(new(*int), func(struct{}) {
		if do() {
			afterEachCollection(do)
		}
	}, struct{}{})
}
