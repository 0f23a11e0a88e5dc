//go:build cgo && unix

// Package bigstack runs a function on a thread with a stack of a given size.
// Calls into C use their thread's stack, and overflowing that ends the process.
package bigstack

/*
#include <stddef.h>
#include <stdint.h>

void bigstack_run(size_t size, uintptr_t handle);
*/
import "C"

import "runtime/cgo"

// Run calls work and waits for it. It does not call work if the system has no room for the stack.
func Run(size int, work func()) {
	handle := cgo.NewHandle(work)
	defer handle.Delete()
	C.bigstack_run(C.size_t(size), C.uintptr_t(handle))
}

//export bigstackWork
func bigstackWork(handle C.uintptr_t) {
	if work, ok := cgo.Handle(handle).Value().(func()); ok {
		work()
	}
}
