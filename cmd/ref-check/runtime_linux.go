package main

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// useHugePages asks for them under the heap's next bytes. Faulting in small pages takes a tenth of a check.
func useHugePages(size int) {
	_ = unix.Madvise(make([]byte, size), unix.MADV_HUGEPAGE) // it is only advice
	runtime.GC()                                             // hands the untouched block back to the allocator
}
