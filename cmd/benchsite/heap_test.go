package main

import (
	"math"
	"runtime"
	"runtime/debug"
	"testing"
	"time"
)

// It is not parallel, as it sets the collector of the whole process.
func TestALargeHeapIsNotHeldAtTheFloor(t *testing.T) {
	t.Setenv("GOGC", "")
	t.Setenv("GOMEMLIMIT", "")
	raiseHeapFloor()
	if limit := debug.SetMemoryLimit(-1); limit != heapFloor {
		t.Fatalf("the limit is %d", limit)
	}
	inUse := make([]byte, heapFloor)
	for start := time.Now(); debug.SetMemoryLimit(-1) != math.MaxInt64; runtime.GC() {
		if time.Since(start) > time.Minute {
			t.Fatal("the limit stays")
		}
	}
	runtime.KeepAlive(inUse)
}
