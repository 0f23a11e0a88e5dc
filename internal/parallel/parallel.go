// Package parallel runs a loop on all the cores.
package parallel

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers is how many goroutines keep the cores busy.
func Workers() int { return min(runtime.GOMAXPROCS(0), runtime.NumCPU()) }

// Each calls do for every index below count. It returns the error of the lowest index, so that a failure too is the same on every run.
func Each(count int, do func(i int) error) error { return run(Workers(), count, do) }

// EachWaiting is Each with one more worker, for work that spends time waiting on git.
func EachWaiting(count int, do func(i int) error) error {
	return run(Workers()+1, count, do)
}

func run(limit, count int, do func(i int) error) error {
	failures := make([]error, count)
	// A goroutine for each index would grow a new stack each time.
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range min(limit, count) {
		workers.Go(func() {
			for i := int(taken.Add(1)) - 1; i < count; i = int(taken.Add(1)) - 1 {
				failures[i] = do(i)
			}
		})
	}
	workers.Wait()
	return cmp.Or(failures...)
}
