//go:build !cgo || !unix

package bigstack

// Run calls work on the caller's own stack, since this system has no way to ask for another.
func Run(_ int, work func()) { work() }
