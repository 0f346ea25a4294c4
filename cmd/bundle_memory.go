package cmd

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
)

// firstCollection is the memory in use at which a single build first collects garbage.
const firstCollection = 192 << 20

// putOffCollection spares a short run the garbage collector, which would cost
// it a third of its time. A build large enough to need one gets it back as usual.
func putOffCollection() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	percent := debug.SetGCPercent(-1)
	debug.SetMemoryLimit(firstCollection)
	runtime.AddCleanup(new([64]byte), func(percent int) { // runs after the first collection
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(math.MaxInt64)
	}, percent)
}
