//go:build cgo

// Package scanner bounds the state of a grammar's scanner, which is hand-written C.
//
// Tree-sitter saves that state after each token, in 1,024 bytes. It grows with every open string, heredoc
// or indent, and a syntax error can leave any number open. When it no longer fits, Kotlin's scanner aborts
// the process and those of Ruby and bash write past the buffer. Counts are saved in one byte, and a scanner
// that reads back a count that wrapped fails an assertion.
package scanner

// #include <stdlib.h>
// #include "limit.h"
import "C"

import (
	"runtime"
	"sync"
	"unsafe"

	sitter "github.com/smacker/go-tree-sitter"
)

// Limit calls parse with a copy of the language whose scanner stops once its state passes 255 bytes,
// and reports whether the state stayed within that. Parse must close its parser before it returns.
// For a scanner that allocates too little for its state, stateSize is the right size; for any other it is 0.
func Limit(language *sitter.Language, stateSize int, parse func(language unsafe.Pointer)) (fits bool) {
	// A scanner's functions have no argument that could carry the language, so the thread does.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	// The binding keeps its one field, the pointer to C, private.
	original := *(*unsafe.Pointer)(unsafe.Pointer(language))
	limited := limitedCopy(original)
	C.scanner_begin(original, C.size_t(stateSize))
	parse(limited)
	return !bool(C.scanner_overflowed())
}

// copies last as long as the process, since every tree points to its language.
var copies struct {
	sync.Mutex
	of map[unsafe.Pointer]unsafe.Pointer
}

func limitedCopy(original unsafe.Pointer) unsafe.Pointer {
	copies.Lock()
	defer copies.Unlock()
	if copies.of == nil {
		copies.of = map[unsafe.Pointer]unsafe.Pointer{}
	}
	if copies.of[original] == nil {
		limited := C.malloc(C.scanner_language_size())
		C.scanner_copy_limited(limited, original)
		copies.of[original] = limited
	}
	return copies.of[original]
}
