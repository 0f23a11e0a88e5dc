//go:build linux || darwin

package edit

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// keepAttributes copies extended attributes, which on Linux include access control lists.
func keepAttributes(draft, original *os.File) error {
	from, to := int(original.Fd()), int(draft.Fd())
	// A file system that cannot list attributes has none.
	names, _ := readSized(func(buffer []byte) (int, error) { return unix.Flistxattr(from, buffer) })
	for name := range strings.FieldsFuncSeq(string(names), func(r rune) bool { return r == 0 }) {
		value, err := readSized(func(buffer []byte) (int, error) { return unix.Fgetxattr(from, name, buffer) })
		if err == nil {
			err = unix.Fsetxattr(to, name, value, 0)
		}
		// The system gives every new file some attributes, such as a security label, that only it may set.
		if _, missing := unix.Fgetxattr(to, name, nil); err != nil && missing != nil {
			return fmt.Errorf("its attribute %s cannot be kept: %w", name, err)
		}
	}
	return nil
}

// readSized calls a function that, given no buffer, says how large a one it needs.
func readSized(read func(buffer []byte) (int, error)) ([]byte, error) {
	size, err := read(nil)
	if err != nil || size == 0 {
		return nil, err
	}
	buffer := make([]byte, size)
	size, err = read(buffer)
	return buffer[:max(0, size)], err
}
