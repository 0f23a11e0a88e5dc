package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// firstHeap is how much a run may allocate before anything is collected. Most checks end sooner.
const firstHeap = 40 << 20

// deferCollection puts off the first collection, unless the user has set the collector's pace.
func deferCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const usualFirstHeap = 4 << 20 // the runtime scales it with the percentage
	usual := debug.SetGCPercent(100 * firstHeap / usualFirstHeap)
	go func() {
		useHugePages(firstHeap * 2 / 3)
		runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
	}()
}

// spareProcessor keeps one of the scheduler's processors idle. With none idle, its monitor takes one away from
// every slow read or parse, and so never sleeps for long, which costs a tenth of a check.
func spareProcessor() {
	if os.Getenv("GOMAXPROCS") == "" && runtime.GOMAXPROCS(0) == runtime.NumCPU() {
		runtime.GOMAXPROCS(runtime.NumCPU() + 1)
	}
}
