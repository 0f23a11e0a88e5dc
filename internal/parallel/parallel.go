// Package parallel runs a loop on all the cores.
package parallel

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"
)

func cores() int { return min(runtime.GOMAXPROCS(0), runtime.NumCPU()) }

// Each calls do for every index below count, until one fails. It returns the error of the lowest index, so that a failure too is the same on every run.
func Each(count int, do func(i int) error) error {
	return run(cores(), count, func(_ *struct{}, i int) error { return do(i) })
}

// EachWaiting is Each with one more worker, for work that spends time waiting on git.
func EachWaiting(count int, do func(i int) error) error {
	return run(cores()+1, count, func(_ *struct{}, i int) error { return do(i) })
}

// EachWith is Each where every worker has a value of its own, such as a buffer.
func EachWith[T any](count int, do func(own *T, i int) error) error { return run(cores(), count, do) }

// Visit is EachWaiting for items, and for work that cannot fail.
func Visit[T any](items []T, visit func(i int, item T)) {
	_ = EachWaiting(len(items), func(i int) error {
		visit(i, items[i])
		return nil
	})
}

// Map is Visit that returns the answers, in order.
func Map[T, Answer any](items []T, work func(T) Answer) []Answer {
	answers := make([]Answer, len(items))
	Visit(items, func(i int, item T) { answers[i] = work(item) })
	return answers
}

func run[T any](limit, count int, do func(own *T, i int) error) error {
	failures := make([]error, count)
	// A goroutine for each index would grow a new stack each time.
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range min(limit, count) {
		workers.Go(func() {
			var own T
			for i := int(taken.Add(1)) - 1; i < count; i = int(taken.Add(1)) - 1 {
				failures[i] = do(&own, i)
				if failures[i] != nil {
					taken.Store(int64(count))
				}
			}
		})
	}
	workers.Wait()
	return cmp.Or(failures...)
}
