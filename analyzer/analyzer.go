package analyzer

import (
	_ "embed"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/refcheck/ref-check/internal/gohost"
	"github.com/refcheck/ref-check/internal/gohost/gopass"
)

//go:embed doc.go
var doc string

// Analyzer checks references. Its one flag is -min-severity.
var Analyzer = New()

// New returns an analyzer like Analyzer, with flags of its own.
func New() *analysis.Analyzer {
	var threshold gohost.Threshold
	analyzer := &analysis.Analyzer{
		Name:             gohost.Name,
		Doc:              help(),
		URL:              "https://github.com/refcheck/ref-check/blob/main/docs/go-hosts.md",
		RunDespiteErrors: true,
		Run:              func(pass *analysis.Pass) (any, error) { return nil, gopass.Run(pass, threshold.Check) },
	}
	analyzer.Flags.Var(&threshold, gohost.ThresholdName, gohost.ThresholdUsage)
	return analyzer
}

// help returns the analyzer's part of the package comment.
func help() string {
	_, section, _ := strings.Cut(strings.ReplaceAll(doc, "\r", ""), "// refcheck: ")
	section, _, _ = strings.Cut(section, "\npackage ")
	return strings.NewReplacer("\n// ", "\n", "\n//", "\n").Replace(section)
}
