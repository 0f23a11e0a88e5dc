package fix

import (
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/project"
)

// HasChoices reports whether some finding is one that a fixer would offer choices for. It works none of them
// out, and as a rule reads one file.
func HasChoices(workspace *project.Workspace, result *check.Result) bool {
	fixer := &Fixer{workspace: workspace, result: result}
	passed := ""
	for _, found := range result.Findings {
		if !isRepairable(found) || found.File == passed {
			continue
		}
		passed = found.File
		in, err := workspace.ProjectOf(found.File)
		if err != nil || fixer.isDocument(in, found.File) {
			continue
		}
		if file, err := workspace.Read(found.File); err == nil && !file.IsGenerated() {
			return true
		}
	}
	return false
}
