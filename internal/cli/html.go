package cli

import (
	"path"
	"path/filepath"

	"github.com/refcheck/ref-check/internal/htmlreport"
)

const formatHTML format = "html"

func (a *app) writePage(scan *scanned) error {
	title := filepath.Base(scan.workspace.Top)
	if len(scan.names) == 1 {
		title = path.Join(title, scan.names[0])
	}
	page := htmlreport.Page{Title: title, Version: version(), Scope: scan.scope, Workspace: scan.workspace, Backends: backends, Result: scan.Result}
	return page.Write(a.Out)
}
