package check

import "github.com/refcheck/ref-check/internal/project"

// Documents applies the rules about the documents of some projects, as Scan does. The result needs Finish.
func (c *Checker) Documents(projects []*project.Project) *Result {
	result := &Result{Projects: projects}
	c.checkCorpora(result)
	return result
}
