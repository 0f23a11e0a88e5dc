package edit

import (
	"errors"
	"os"
	"os/signal"
	"syscall"
)

// ErrInterrupted says that the process was told to end while it saved a file. The file is whole.
var ErrInterrupted = errors.New("interrupted")

// uninterrupted holds back the signals that end a process until work is done, and then sends them again.
func uninterrupted(work func() error) error {
	signals := make(chan os.Signal, 1)
	for _, ending := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if !signal.Ignored(ending) {
			signal.Notify(signals, ending)
		}
	}
	err := work()
	signal.Stop(signals)
	if len(signals) == 0 {
		return err
	}
	if self, err := os.FindProcess(os.Getpid()); err == nil {
		_ = self.Signal(<-signals) // Windows cannot, and there the error alone ends the run
	}
	return ErrInterrupted
}
