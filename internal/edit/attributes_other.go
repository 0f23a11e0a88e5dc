//go:build !linux && !darwin

package edit

import "os"

func keepAttributes(_, _ *os.File) error { return nil }
