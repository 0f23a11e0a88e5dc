package vet

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/refcheck/ref-check/internal/gohost"
)

// surveyingTurn is how many of a module's packages check themselves in a run before one surveys the module for the rest.
// Each that checks itself may have to list the whole repository, to find the documents.
const surveyingTurn = 8

// isKnownClean reports whether another package's process has found this one clean, in this run of the go command.
// Config is the path of the package's vet.cfg.
//
// @ref LLP 0004#go-vet [implements]: the packages of one run share a survey, in the folder that the go command removes afterwards
func isKnownClean(config string, loaded *gohost.Package, threshold gohost.Threshold) bool {
	work := filepath.Dir(filepath.Dir(config))
	if !strings.HasPrefix(filepath.Base(work), "go-build") || loaded.Root == "" || loaded.Overlaid {
		return false
	}
	name := filepath.Join(work, fmt.Sprintf("%s-%d-%x", gohost.Name, os.Getppid(), sha256.Sum256([]byte(loaded.Root))))
	if faulty, err := os.ReadFile(name); err == nil {
		return !loaded.HoldsAny(strings.Split(string(faulty), "\x00"))
	}
	if takeTurn(name+".turns") != surveyingTurn {
		return false
	}
	// After any failure there is no list, and every package checks itself.
	if faulty, err := threshold.FaultyIn(loaded.Root); err == nil && os.WriteFile(name+".draft", []byte(strings.Join(faulty, "\x00")), 0o600) == nil {
		_ = os.Rename(name+".draft", name)
	}
	return false
}

// takeTurn returns how many processes have called it with this file, or 0 if that cannot be known.
func takeTurn(name string) int64 {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return 0
	}
	defer file.Close() //nolint:errcheck // A turn that is lost costs only time.
	if _, err := file.WriteString("."); err != nil {
		return 0
	}
	turn, _ := file.Seek(0, io.SeekCurrent)
	return turn
}
