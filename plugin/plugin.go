// Package plugin registers the analyzer with golangci-lint v2, as the module plugin "refcheck".
package plugin

import (
	"crypto/rand"
	"fmt"
	"os"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/refcheck/ref-check/analyzer"
	"github.com/refcheck/ref-check/internal/gohost"
	"github.com/refcheck/ref-check/internal/gohost/gopass"
)

func init() { register.Plugin(gohost.Name, New) }

// Settings is what .golangci.yml may hold under linters.settings.custom.refcheck.settings.
type Settings struct {
	// MinSeverity is "broken", "warning" or "hint". If it is empty, broken references and orphans are reported.
	MinSeverity string `json:"min-severity"`
}

type linter struct{ threshold gohost.Threshold }

// New returns the plugin. It refuses a setting that it does not know.
func New(raw any) (register.LinterPlugin, error) {
	settings, err := register.DecodeSettings[Settings](raw)
	if err != nil {
		return nil, err
	}
	var l linter
	if err := l.threshold.Set(settings.MinSeverity); err != nil {
		return nil, fmt.Errorf("%s: %w", gohost.ThresholdName, err)
	}
	return l, nil
}

func (linter) GetLoadMode() string { return register.LoadModeSyntax }

// BuildAnalyzers adds an analyzer that does nothing but bear a name. Of all that a plugin
// controls, only the names of its analyzers are in golangci-lint's cache key.
//
// @ref LLP 0004#golangci-lint [implements]: the cache key is a digest of the verdict
func (l linter) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	// With no survey the key is new each time, so every package is checked, and those that an error concerns report it.
	key, check := rand.Text(), l.threshold.Check
	// A plugin is not told of the packages, but they are always given as paths.
	if survey, err := gohost.TakeSurvey(os.Args[1:], l.threshold); err == nil {
		key, check = survey.Digest(), survey.Check
	}
	checker := analyzer.New()
	checker.Run = func(pass *analysis.Pass) (any, error) { return nil, gopass.Run(pass, check) }
	return []*analysis.Analyzer{checker, {
		Name: checker.Name + "_" + key,
		Doc:  "keeps the cached results of " + checker.Name + " fresh",
		Run:  func(*analysis.Pass) (any, error) { return nil, nil },
	}}, nil
}
