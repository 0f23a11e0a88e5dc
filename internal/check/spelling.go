package check

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/source"
)

func (f *fileCheck) citation(target annotation.Target, anchor string) resolve.Citation {
	return resolve.Citation{Project: f.project, Dir: path.Dir(f.file.Path), File: f.file.Path, Target: target, Anchor: anchor}
}

// isStatement reports whether a malformed annotation is one that its author makes, rather than code or a string.
func (f *fileCheck) isStatement(offset int) bool {
	if source.KindOf(f.file.Path) == source.Markdown { // counts has decided
		return true
	}
	if _, inComment := f.sourceComment(offset); inComment || f.language != nil {
		return inComment
	}
	// Comments may open with any punctuation in a language that has no grammar here.
	const longestOpener = 80
	start := f.file.LineStart(offset)
	return offset-start <= longestOpener && !bytes.ContainsFunc(f.file.Text[start:offset], func(r rune) bool {
		return unicode.IsLetter(r) || r == '"' || r == '`'
	})
}

// resolveHeading settles an anchor that is written in words, whose end only the document's headings can show.
func (f *fileCheck) resolveHeading(reference *Reference, cited resolve.Citation) {
	open := reference.AnchorForm == annotation.OpenHeading
	if !open && reference.AnchorForm != annotation.Heading || reference.Status != resolve.NotFound || reference.Page == nil {
		return
	}
	words := string(f.file.Text[reference.AnchorSpan.Start:reference.AnchorSpan.End])
	if anchor, length, ok := resolve.HeadingNamed(reference.Page, words, open); ok {
		reference.ShortenHeading(f.file.Text, length)
		reference.Anchor, cited.Anchor = anchor, anchor
		reference.Resolution = f.resolver.Resolve(cited)
		return
	}
	// The words may end in the gloss, so a repair must not leave fewer of them.
	if problem := &reference.Problems[0]; open && strings.Count(problem.NewAnchor, "-") < strings.Count(reference.Anchor, "-") {
		problem.NewAnchor = ""
	}
}

// labelMismatch reports a link whose text names something other than what its address leads to.
func (f *fileCheck) labelMismatch(reference *Reference) (string, bool) {
	label := reference.Label
	if label == nil || reference.Path == "" {
		return "", false
	}
	anchor := label.Anchor
	if reference.Anchor != "" && label.AnchorForm != annotation.Fragment { // words that describe the address's anchor
		anchor = ""
	}
	named := f.resolver.Resolve(f.citation(label.Target, anchor))
	message := fmt.Sprintf("the link's text names %s, but its address leads to %s; make them agree",
		f.project.Spell(label.Target, anchor), f.project.Spell(reference.Target, reference.Anchor))
	sameDocument := reference.Document != nil && reference.Document.Target == label.Target || named.Path == reference.Path
	return message, !sameDocument || named.Status == resolve.NotFound
}

// nearRelation returns the one standard or configured relation that written is a slip for, or the start of.
func (f *fileCheck) nearRelation(written string) (string, bool) {
	const (
		lettersPerSlip = 5
		shortestStart  = 4
	)
	written = strings.ToLower(written)
	near := slices.DeleteFunc(slices.Concat(project.StandardRelations, f.project.Config.Relations), func(known string) bool {
		known = strings.ToLower(known)
		isStart := len(written) >= shortestStart && strings.HasPrefix(known, written)
		edits := levenshtein.ComputeDistance(written, known)
		isSwap := edits == 2 && slices.Equal(slices.Sorted(slices.Values([]byte(written))), slices.Sorted(slices.Values([]byte(known))))
		return !isStart && !isSwap && edits > len(known)/lettersPerSlip
	})
	slices.Sort(near)
	if len(slices.Compact(near)) != 1 {
		return "", false
	}
	return near[0], true
}
