package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// headroom is how much may be allocated between two collections. Most checks end before the first.
	headroom = 40 << 20
	// leastPercent of a large heap takes its place. The usual 100 would double the memory of a large repository.
	leastPercent = 30
	// smallestHeap is what the runtime takes for the live heap if that is less.
	smallestHeap = 4 << 20
)

// paceCollector leaves the pace alone if the user has set it.
func paceCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(100 * headroom / smallestHeap)
	followNextCollection()
}

func followNextCollection() { runtime.AddCleanup(new([32]byte), followLiveHeap, struct{}{}) }

// followLiveHeap sets the pace, and runs again after the next collection.
func followLiveHeap(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(max(leastPercent, 100*headroom/max(smallestHeap, live[0].Value.Uint64()))))
	followNextCollection()
}

// spareProcessor keeps one of the scheduler's processors idle. With none idle, its monitor takes one away from
// every slow read or parse, and so never sleeps for long, which costs a tenth of a check.
func spareProcessor() {
	if os.Getenv("GOMAXPROCS") == "" && runtime.GOMAXPROCS(0) == runtime.NumCPU() {
		runtime.GOMAXPROCS(runtime.NumCPU() + 1)
	}
}
