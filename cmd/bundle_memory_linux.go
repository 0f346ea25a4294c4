package cmd

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// preferHugePages asks that the heap's next allowance come in huge pages. Many
// systems give them only on request, and a build otherwise spends a tenth of its
// time faulting small ones in. The block is never touched, so it costs no memory.
func preferHugePages() {
	_ = unix.Madvise(make([]byte, buildAllowance), unix.MADV_HUGEPAGE) // only advice
	runtime.GC()                                                       // hands the block back to the heap
}
