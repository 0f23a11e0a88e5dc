package engine

import (
	"errors"
	"fmt"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/refmap"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/source"
)

// DesignRequest narrows a file to some of its code. With neither a line nor a construct, all of it is meant.
type DesignRequest struct {
	Line int
	// Construct is a name, whose outer parts may be left out.
	Construct string
	// QuotedLines is the most that is quoted of a section, or 0 for no limit.
	QuotedLines int
}

// Design is the sections that govern some code.
type Design struct {
	*check.Result
	// Construct is the one that was named, or the innermost at the line. It may be nil.
	Construct *attach.Construct
	// Sections has those that are cited from nearest the code first or, for a whole file, is in the order of the file.
	Sections []refmap.QuotedSection
}

// Design answers for the input's one file.
func (e *Engine) Design(request DesignRequest) (*Design, error) {
	name := e.Names[0]
	if presence, _ := e.Workspace.Lookup(name); presence == repo.Folder {
		return nil, fmt.Errorf("%s is a folder; name one file", name)
	}
	file, err := e.Workspace.Read(name)
	if err != nil {
		return nil, err
	}
	code, err := e.codeAt(file, request)
	if err != nil {
		return nil, err
	}
	result, err := e.checkFile(name, check.BindAll)
	if err != nil {
		return nil, err
	}
	return &Design{result, code.Construct, code.Design(e.Workspace.Library, result.References, request.QuotedLines)}, nil
}

func (e *Engine) codeAt(file *source.File, request DesignRequest) (refmap.Focus, error) {
	language := attach.LanguageOf(e.input.Backends, file)
	switch {
	case request.Line != 0 && request.Construct != "":
		return refmap.Focus{}, errors.New("give a line or a construct, not both")
	case request.Line != 0:
		return refmap.CodeOnLine(language, file, request.Line)
	case request.Construct != "":
		return refmap.CodeNamed(language, file, request.Construct)
	}
	return refmap.WholeFile(file), nil
}
