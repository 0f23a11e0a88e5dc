package vet

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"os"
	"slices"

	"github.com/refcheck/ref-check/internal/gohost"
)

// unit is the go command's vet.cfg, which describes one package.
type unit struct {
	ID, Dir, ImportPath   string
	GoFiles, IgnoredFiles []string
	// Module is the zero value for the standard library, and for files named on the command line.
	Module struct {
		Path, Version string
		Main          bool
	}
	// VetxOnly marks a dependency of the packages that were asked for.
	VetxOnly bool
	// VetxOutput is the file for facts. The result is cached if, and only if, the tool writes it.
	VetxOutput string
	// Stdout and FixArchive are the files that take the output and the fixed sources.
	Stdout, FixArchive string

	Other map[string]jsontext.Value `json:",embed"`
}

// unusedKeys are the rest of what Go 1.27 writes. They serve the type checker.
var unusedKeys = []string{"Compiler", "NonGoFiles", "ImportMap", "PackageFile", "Standard", "PackageVetx", "GoVersion", "SucceedOnTypecheckFailure"}

// isUnderstood is false under a go command whose protocol differs, and whose cache may too.
func (u *unit) isUnderstood() bool {
	for key := range u.Other {
		if !slices.Contains(unusedKeys, key) {
			return false
		}
	}
	return true
}

func readUnit(name string) (*unit, error) {
	text, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	var u unit
	if json.Unmarshal(text, &u) != nil || u.ID == "" || len(u.GoFiles) == 0 {
		return nil, fmt.Errorf("%s does not describe a Go package as Go 1.27 does", name)
	}
	return &u, nil
}

// load returns an empty package for one that is not to be checked.
func (u *unit) load() (*gohost.Package, error) {
	if u.VetxOnly || u.isThirdParty() {
		return &gohost.Package{}, nil
	}
	return gohost.Load(gohost.Sources{Compiled: u.GoFiles, Ignored: u.IgnoredFiles, Dir: u.Dir})
}
