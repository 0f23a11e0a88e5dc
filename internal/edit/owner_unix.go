//go:build unix

package edit

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner matters to root in a container, who would otherwise take over a user's file.
func keepOwner(draft *os.File, original fs.FileInfo) {
	if stat, ok := original.Sys().(*syscall.Stat_t); ok {
		_ = draft.Chown(int(stat.Uid), int(stat.Gid)) // other users may not give a file away
	}
}
