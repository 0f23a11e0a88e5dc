//go:build unix

package repo

import (
	"io"
	"io/fs"
	"syscall"
)

// openPlain returns a bare descriptor. An os.File also registers with the poller and the collector, which costs as much as reading a small file.
func openPlain(path string) (fs.File, error) {
	opened, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK|syscall.O_CLOEXEC, 0)
	return descriptor(opened), err
}

type descriptor int

func (d descriptor) Stat() (fs.FileInfo, error) {
	var stat syscall.Stat_t
	err := syscall.Fstat(int(d), &stat)
	info := Info{Bytes: stat.Size}
	if stat.Mode&syscall.S_IFMT != syscall.S_IFREG {
		info.Type = fs.ModeIrregular
	}
	return info, err
}

func (d descriptor) Read(buffer []byte) (int, error) {
	for {
		count, err := syscall.Read(int(d), buffer)
		switch {
		case err == syscall.EINTR: // as on a network file system
		case err != nil:
			return 0, err
		case count == 0:
			return 0, io.EOF
		default:
			return count, nil
		}
	}
}

func (d descriptor) Close() error { return syscall.Close(int(d)) }
