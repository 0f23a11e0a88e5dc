package rename

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/source"
)

// place is a file, which may not exist, and perhaps an anchor in it.
type place struct{ path, anchor string }

// The reasons for which a citation is left alone, besides a mention's doubts.
const (
	inGenerated = "the file is generated"
	inString    = "it is in a string"
	inCode      = "it is not in a comment"
	inSample    = "it is in a sample of code"
	isAmbiguous = "several documents have its number"
	unwritable  = "the new name cannot be written here"
)

// speller respells the citations of one file.
type speller struct {
	*Renamer
	*citer
	after *future
	// name and project are the file's in the future.
	name    string
	project *project.Project

	edits []source.Edit
	left  []Left
}

func (s *speller) respell() (err error) {
	defer s.Close()
	s.name = s.moves.after(s.Path)
	s.project, err = s.after.ProjectOf(s.name)
	for i := 0; i < len(s.references) && err == nil; i++ {
		err = s.respellReference(s.references[i])
	}
	for i := 0; i < len(s.Mentions) && err == nil; i++ {
		err = s.respellMention(&s.Mentions[i])
	}
	return err
}

func (s *speller) leave(reference *check.Reference, reason string) {
	s.left = append(s.left, Left{source.PlaceOf(s.File, reference.Span), reference.Raw, reason})
}

// wanted returns where a citation must lead in the future. Named is the file that it names now, or "".
func (s *speller) wanted(reference *check.Reference, named string) (place, error) {
	at := place{named, reference.Anchor}
	if s.redirect != nil {
		if to, ok := s.redirect(reference, at); ok {
			return to, nil
		}
	}
	if named == "" {
		return at, nil
	}
	to := place{s.moves.after(named), at.anchor}
	if reference.Page == nil || at.anchor == "" {
		return to, nil
	}
	var err error
	to.anchor, err = s.after.anchorAfter(reference.Page, s.after.edits[s.workspace.RealName(named)], to.path, at.anchor)
	return to, err
}

func (s *speller) resolve(target annotation.Target, anchor string) resolve.Resolution {
	if target.Kind == annotation.Numbered && !s.project.HasSeries(target.Series) {
		return resolve.Resolution{}
	}
	return s.after.resolver.Resolve(resolve.Citation{Project: s.project, Dir: path.Dir(s.name), Target: target, Anchor: anchor})
}

func (s *speller) destination(target annotation.Target, to place) edit.Destination {
	destination := edit.Destination{Target: target, Anchor: to.anchor, Document: s.project.DocumentAt(to.path)}
	if to.anchor != "" {
		destination.Title = s.resolve(target, to.anchor).Page.TitleOf(to.anchor)
	}
	return destination
}

// isAmbiguous reports whether a number would serve as well for another document.
func (s *speller) isAmbiguous(reference *check.Reference) bool {
	return slices.ContainsFunc(s.Project().Meant(reference.Target, path.Dir(reference.Place.File)), func(other *corpus.Document) bool {
		if other.Path == reference.Path {
			return false
		}
		page, err := s.workspace.Library.Page(other.Path)
		return err != nil || reference.Anchor == "" || reference.Status == resolve.NotFound || page.SectionNamed(reference.Anchor) != nil
	})
}

func (s *speller) respellReference(reference *check.Reference) error {
	named, style := s.styleOf(reference)
	to, err := s.wanted(reference, named)
	if err != nil || to.path == "" || reference.Path == "" && to.path == named && (s.name == s.Path || !reference.Target.IsRelative()) {
		return err
	}
	target, ok := s.targetFor(reference, style, to)
	switch {
	case ok && target == reference.Target && to.anchor == reference.Anchor && (reference.Label == nil || to.path == named):
		return nil
	case s.IsGenerated():
		s.leave(reference, inGenerated)
	case s.Binder().Bind(reference.Span.Start).Attachment == attach.InString:
		s.leave(reference, inString)
	case s.isAmbiguous(reference):
		s.leave(reference, isAmbiguous)
	case !ok:
		return fmt.Errorf("%s:%d: %s could not be made to lead to %s", s.Path, reference.Place.Line, reference.Target, to.path)
	default:
		return s.rewriteReference(reference, s.destination(target, to))
	}
	return nil
}

func (s *speller) rewriteReference(reference *check.Reference, to edit.Destination) error {
	file, err := s.open(s.Path, s.Text.Text)
	if err != nil {
		return err
	}
	edits, ok := file.Respell(s.project.Grammar, reference.Annotation, to)
	switch {
	case ok:
		s.edits = append(s.edits, edits...)
	case reference.InLink && reference.Target.Kind == annotation.Numbered:
		s.leave(reference, "it is the text of a link to a URL")
	default:
		return fmt.Errorf("%s:%d: %s cannot be written as a reference", s.Path, reference.Place.Line, to.Target.WithAnchor(to.Anchor))
	}
	return nil
}

// styleOf returns the file that a reference names, even if that is missing, and the style that a path to it is to keep.
func (s *speller) styleOf(reference *check.Reference) (named string, style edit.PathStyle) {
	named = reference.Path
	style = edit.PathStyleOf(reference.Target, s.Project().Root, path.Dir(s.Path), named)
	if named == "" && reference.Target.Kind == annotation.Path {
		named = path.Join(style.Base, reference.Target.Name)
	}
	// At the root both styles read alike, and a link's reader starts in the file's folder.
	if reference.InLink && reference.Target.Kind == annotation.Path && style == (edit.PathStyle{Base: path.Dir(s.Path)}) {
		style.Own = true
	}
	style.Base = s.project.Root
	return named, style
}

// targetFor returns the spelling nearest to a reference's own that will lead to a place.
func (s *speller) targetFor(reference *check.Reference, style edit.PathStyle, to place) (annotation.Target, bool) {
	var targets []annotation.Target
	// A link must lead there for its reader too, who starts in the file's folder.
	if !reference.InLink || !style.Own || path.Join(path.Dir(s.name), reference.Target.Name) == to.path || s.name == s.Path {
		targets = append(targets, reference.Target)
	}
	if document := s.project.DocumentAt(to.path); document != nil && reference.Target.Kind != annotation.Path {
		targets = append(targets, document.Target)
	}
	for _, each := range []edit.PathStyle{style, {Own: true, Lead: "./"}} {
		name := each.Spell(path.Dir(s.name), to.path)
		if strings.HasSuffix(reference.Target.Name, "/") {
			name += "/"
		}
		if parsed, _, ok := s.project.Grammar.ParseTarget(strings.ReplaceAll(name, " ", "%20")); ok && parsed.Kind == annotation.Path || each.Lead == "./" {
			targets = append(targets, annotation.Target{Kind: annotation.Path, Name: name})
		}
	}
	for _, target := range targets {
		isStillMissing := reference.Path == "" && target.IsRelative() && path.Join(path.Dir(s.name), target.Name) == to.path
		if isStillMissing || s.resolve(target, to.anchor).Path == to.path {
			return target, true
		}
	}
	return annotation.Target{}, false
}
