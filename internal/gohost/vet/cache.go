package vet

import (
	"crypto/rand"
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"

	"github.com/refcheck/ref-check/internal/gohost"
)

// cacheKey is the tool's version, which the go command asks for once in each run and keys its cache with.
// It recurs only when the same main modules have just been found clean. Flags are not known yet, hence the default threshold.
//
// @ref LLP 0004#go-vet [implements]: only silence is cached, under a key that only a clean module gets
func cacheKey() string {
	if survey, err := gohost.TakeSurvey(nil, 0); err == nil && survey.Clean() {
		return hex.EncodeToString([]byte(strings.Join(survey.Roots(), "\x00")))
	}
	return rand.Text()
}

// cacheSilence lets the go command skip the package next time, if its silence cannot go stale.
func (u *unit) cacheSilence(loaded *gohost.Package, threshold gohost.Threshold) error {
	// The go command keys a dependency apart from the same package when it is asked for.
	neverChecked := u.VetxOnly || u.isThirdParty()
	surveyed := threshold.WithinDefault() && u.inMainModule() && !loaded.Overlaid
	if u.VetxOutput == "" || !u.isUnderstood() || !neverChecked && !surveyed {
		return nil
	}
	return os.WriteFile(u.VetxOutput, nil, 0o666)
}

// inMainModule is false for a module that a replace directive brings in, and for files named on the command line.
func (u *unit) inMainModule() bool {
	return u.Module.Main && !strings.HasPrefix(u.ImportPath, "command-line-arguments") && !gohost.LinkedIn(u.Dir)
}

// isThirdParty reports whether the package is a copy of somebody else's, which is never checked.
func (u *unit) isThirdParty() bool {
	// The go command sets both variables for the tools that it runs.
	within := func(variable, folder string) bool {
		top := os.Getenv(variable)
		return top != "" && strings.HasPrefix(u.Dir, filepath.Join(top, folder)+string(filepath.Separator))
	}
	isVendored := strings.Contains(filepath.ToSlash(u.Dir), "/vendor/"+u.Module.Path)
	return within("GOROOT", "src") || u.Module.Version != "" && (isVendored || within("GOMODCACHE", ""))
}
