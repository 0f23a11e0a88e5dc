package rename

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/refmap"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/source"
)

// operand is OLD or NEW, and where it leads.
type operand struct {
	resolve.Citation
	resolve.Resolution
}

func (o operand) exists() bool { return o.Status == resolve.Resolved || o.Status == resolve.Stale }

// whyMissing explains an operand that does not exist.
func (o operand) whyMissing() error {
	if o.Err != nil {
		return o.Err
	}
	if len(o.Problems) == 0 {
		return fmt.Errorf("%s is not in this repository", o.Target)
	}
	return fmt.Errorf("%s", o.Problems[0].Message)
}

// Typed does what two operands ask for, as a person would write them in the project and folder that from gives.
func (r *Renamer) Typed(from resolve.Citation, oldText, newText string) (*Plan, error) {
	if name, inside := r.nameOf(from, oldText); inside && r.workspace.Has(name) && !r.isNumber(from, newText) && !strings.Contains(newText, "#") {
		return r.moveTyped(from, name, newText)
	}
	old, err := r.operand(from, oldText)
	if err != nil {
		return nil, err
	}
	if strings.HasPrefix(newText, "#") && !strings.Contains(newText, " ") {
		document, _, _ := strings.Cut(oldText, "#")
		newText = document + newText
	}
	to, err := r.operand(from, newText)
	isTarget := err == nil && (to.Anchor != "" || to.Target.Kind == annotation.Numbered && !startsWithDigit(newText) || to.exists() && strings.Contains(newText, "/"))
	switch {
	case old.Anchor != "" && !isTarget:
		return r.headingTyped(old, newText)
	case old.Path != "" && old.Anchor == "" && !r.isNumber(from, newText) && !strings.Contains(newText, "#"):
		return r.moveTyped(from, old.Path, newText)
	case old.Path != "" && old.Anchor == "" && r.isNumber(from, newText):
		return r.renumberTyped(old, from, newText)
	case err != nil:
		return nil, err
	}
	return r.repoint(old, to)
}

func startsWithDigit(text string) bool { return strings.IndexAny(text, digits) == 0 }

// operand refuses a number that several documents claim.
func (r *Renamer) operand(from resolve.Citation, text string) (operand, error) {
	cited, err := refmap.ParseTarget(r.workspace, from, text)
	if err != nil {
		return operand{}, err
	}
	switch cited.Target.Kind {
	case annotation.Numbered:
		if claimants := cited.Documents(); len(claimants) > 1 {
			return operand{}, fmt.Errorf("%s is ambiguous: it may be %s; name one by its path", cited.Target, pathsOf(claimants, " or "))
		}
	case annotation.Path, annotation.Shorthand:
	case annotation.URL, annotation.Commit, annotation.Issue:
		return operand{}, fmt.Errorf("%s is not a document, a section or a file", cited.Target)
	}
	return operand{cited, resolve.New(r.workspace, r.backends).Resolve(cited)}, nil
}

func pathsOf(documents []*corpus.Document, joiner string) string {
	paths := make([]string, len(documents))
	for i, document := range documents {
		paths[i] = document.Path
	}
	return strings.Join(paths, joiner)
}

// nameOf reads a path as the shell would.
func (r *Renamer) nameOf(from resolve.Citation, text string) (name string, inside bool) {
	return r.workspace.Name(source.PathFrom(r.workspace.Abs(from.Dir), text))
}

// isNumber reports whether text is a document's number, with or without its series, and nothing else.
func (r *Renamer) isNumber(from resolve.Citation, text string) bool {
	target, anchor, ok := from.Project.Grammar.ParseTarget(text)
	return ok && target.Kind == annotation.Numbered && anchor == "" || startsWithDigit(text) && strings.Trim(text, digits+".") == ""
}

// moveTyped takes a folder for NEW, as mv does, only where a slash ends it.
func (r *Renamer) moveTyped(from resolve.Citation, name, newText string) (*Plan, error) {
	to, inside := r.nameOf(from, newText)
	if !inside || strings.TrimSpace(newText) == "" {
		return nil, fmt.Errorf("%q is not a path in the repository", newText)
	}
	source, _ := r.workspace.Lookup(name)
	destination, _ := r.workspace.Lookup(to)
	if strings.HasSuffix(filepath.ToSlash(newText), "/") && (source == repo.File || destination == repo.Folder) {
		to = path.Join(to, path.Base(name))
	} else if source == repo.File && path.Ext(name) != "" && path.Ext(to) == "" && destination == repo.Missing {
		return nil, fmt.Errorf("%q has no extension; give a file's path, a folder's with a slash at its end, or for a heading an anchor in OLD", newText)
	}
	return r.Move([]edit.Move{{From: name, To: to}})
}

func (r *Renamer) headingTyped(old operand, words string) (*Plan, error) {
	if !old.exists() {
		return nil, old.whyMissing()
	}
	if old.Section == nil || !namesHeading(old.Page, old.Anchor) {
		return nil, fmt.Errorf("%s is not a heading that can be renamed: it is an id in the text, a symbol, or written in HTML", old.Target.WithAnchor(old.Anchor))
	}
	return r.Heading(old.Path, old.Section.Span.Start, words)
}

func (r *Renamer) renumberTyped(old operand, from resolve.Citation, newText string) (*Plan, error) {
	document := from.Project.DocumentAt(r.workspace.RealName(old.Path))
	if document == nil {
		document = old.Document
	}
	if document == nil {
		return nil, fmt.Errorf("%s has no number; to give it one, name the path that it should have", old.Path)
	}
	if startsWithDigit(newText) {
		newText = document.Target.Series + " " + newText
	}
	target, _, _ := from.Project.Grammar.ParseTarget(newText)
	if target.Series != document.Target.Series {
		return nil, fmt.Errorf("%s is not in the series of %s; to move it there, name the path that it should have", newText, document.Target)
	}
	return r.renumber(from.Project, document, target)
}
