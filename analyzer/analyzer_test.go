package analyzer_test

import (
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/refcheck/ref-check/analyzer"
)

func TestDefault(t *testing.T) {
	// analysistest reads the expectations in ignored files only for a few analyzers, which it knows by name.
	renamed := *analyzer.Analyzer
	renamed.Name = "directive"
	analysistest.Run(t, analysistest.TestData(), &renamed, "./basic", "./duplicate")
}

func TestFixes(t *testing.T) {
	analysistest.RunWithSuggestedFixes(t, analysistest.TestData(), analyzer.Analyzer, "./fixes")
}

func TestMinSeverity(t *testing.T) {
	for severity, pattern := range map[string]string{"hint": "./wide", "broken": "./narrow"} {
		own := analyzer.New()
		if err := own.Flags.Set("min-severity", severity); err != nil {
			t.Fatal(err)
		}
		analysistest.Run(t, analysistest.TestData(), own, pattern)
	}
	if analyzer.New().Flags.Set("min-severity", "off") == nil {
		t.Error("min-severity=off was accepted")
	}
}

func TestHelp(t *testing.T) {
	if err := analysis.Validate([]*analysis.Analyzer{analyzer.Analyzer}); err != nil {
		t.Error(err)
	}
	help := analyzer.Analyzer.Doc
	if !strings.HasPrefix(help, "check references from code to design documents\n\nThe analyzer") || strings.Contains(help, "//") {
		t.Errorf("the help is not the text of doc.go:\n%s", help)
	}
}

// Bazel's nogo and staticcheck's runner give a pass no ReadFile.
func TestADriverNeedNotReadFiles(t *testing.T) {
	bare := *analyzer.Analyzer
	bare.Run = func(pass *analysis.Pass) (any, error) {
		pass.ReadFile, pass.Module = nil, nil
		return analyzer.Analyzer.Run(pass)
	}
	analysistest.Run(t, analysistest.TestData(), &bare, "./duplicate")
}
