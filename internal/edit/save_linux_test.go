package edit

import (
	"errors"
	"os"
	"os/signal"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

func TestSaveKeepsExtendedAttributes(t *testing.T) {
	dir, file := saved(t, "a.txt", before)
	name := filepath.Join(dir, "a.txt")
	if err := unix.Setxattr(name, "user.colour", []byte("red"), 0); err != nil {
		t.Skipf("this file system has no attributes: %v", err)
	}
	_, err := file.Save(dir, oldToNewer(file))
	must(t, err)
	value, err := readSized(func(buffer []byte) (int, error) { return unix.Getxattr(name, "user.colour", buffer) })
	if string(value) != "red" {
		t.Errorf("got %q, %v", value, err)
	}
}

func TestAnInterruptWaitsForTheWork(t *testing.T) {
	received := make(chan os.Signal, 1)
	signal.Notify(received, unix.SIGTERM)
	defer signal.Stop(received)
	err := uninterrupted(func() error {
		must(t, unix.Kill(os.Getpid(), unix.SIGTERM))
		<-received
		return nil
	})
	if !errors.Is(err, ErrInterrupted) {
		t.Fatalf("got %v", err)
	}
	<-received // it is sent again
}
