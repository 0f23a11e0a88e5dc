package check

import (
	"path"
)

// Adopt adds another linter's finding to a result, at the severity that its file's project gives it. The result needs Finish.
func (c *Checker) Adopt(to *Result, found Finding) error {
	in, err := c.workspace.ProjectAt(path.Dir(found.File))
	if err == nil {
		c.add(in, to, found)
	}
	return err
}
