package cmd

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
)

// buildAllowance is how much memory a build may take before garbage is collected.
const buildAllowance = 400 << 20

// putOffCollection spares the next build the garbage collector, which would cost
// it a third of its time. After one collection, the collector is back to normal.
func putOffCollection() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(int64(memory.HeapAlloc) + buildAllowance)
	runtime.AddCleanup(new([64]byte), func(usualPercent int) {
		debug.SetGCPercent(usualPercent)
		debug.SetMemoryLimit(math.MaxInt64)
	}, 100)
}
