// Package parallel runs a loop on all the cores.
package parallel

import (
	"cmp"
	"runtime"

	"golang.org/x/sync/errgroup"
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
	var workers errgroup.Group
	workers.SetLimit(limit)
	for i := range count {
		workers.Go(func() error {
			failures[i] = do(i)
			return nil
		})
	}
	_ = workers.Wait() // the failures are in the list
	return cmp.Or(failures...)
}
