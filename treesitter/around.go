//go:build cgo

package treesitter

import (
	"cmp"
	"slices"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/comment"
)

// place is where a comment stands. The grammars hang comments on whichever node suits them,
// so it is found from the code on either side instead.
type place struct {
	block source.Span
	// gap runs from the end of the code before the comment to the start of the code after it.
	gap source.Span
	// before is the token that precedes the gap, or nil at the file's start.
	before *node
	// container is the smallest node that holds the code on both sides.
	container *node
}

// around fills in all but the preamble and the next named construct, which may lie in other pieces.
func (t *tree) around(block source.Span) attach.Surroundings {
	var around attach.Surroundings
	if t.regionAt(block.Start).Kind == attach.InInnerDoc {
		around.Enclosing = t.ownerOf(t.leafAt(block.Start))
		return around
	}
	at := t.locate(block)
	if at.gap.Start > t.file.LineStart(block.Start) {
		around.SameLine = t.trailedCode(at.before)
	}
	if suite := t.suiteLeftOpen(at); suite != nil {
		around.Enclosing, around.Doubtful = t.enclosing(suite), suite.HasError || t.isDoubtful(at)
		return around
	}
	around.Enclosing, around.Doubtful = t.enclosing(at.container), t.isDoubtful(at)
	around.TopLevel = at.container == t.Root || t.guard.has(at.container)
	around.Alone = t.isAlone(at)
	if !t.endsScope(at) {
		around.Next = t.codeAfter(at)
	}
	return around
}

// ownerOf returns the construct that an inner doc comment or a docstring describes.
func (t *tree) ownerOf(leaf *node) *attach.Construct {
	if t.documented != nil {
		leaf = cmp.Or(t.documented(ancestor(leaf, t.innerDocs)), leaf)
	}
	return t.enclosing(leaf)
}

func (t *tree) locate(block source.Span) place {
	at := place{block: block, gap: t.gapAround(block), container: t.Root}
	if at.gap.Start > 0 {
		at.before = t.leafAt(at.gap.Start - 1)
		if at.gap.End < len(t.file.Text) {
			at.container = ancestor(at.before, func(n *node) bool { return n.End > at.gap.End })
		}
	}
	return at
}

func (t *tree) gapAround(block source.Span) source.Span {
	if t.lastGap.Contains(block.Start) {
		return t.lastGap
	}
	text := t.file.Text
	gap := source.Span{Start: attach.SkipSpaceBack(text, block.Start), End: attach.SkipSpace(text, block.End)}
	for gap.Start > 0 && t.isComment(gap.Start-1) {
		gap.Start = attach.SkipSpaceBack(text, t.regionAt(gap.Start-1).Span.Start)
	}
	for gap.End < len(text) && t.isComment(gap.End) {
		gap.End = attach.SkipSpace(text, t.regionAt(gap.End).Span.End)
	}
	t.lastGap = gap
	return gap
}

// isComment leaves out docstrings, which stand where a statement does.
func (t *tree) isComment(offset int) bool {
	region := t.regionAt(offset)
	return region.Kind == attach.InComment || region.Kind == attach.InInnerDoc && t.comments.has(t.leafAt(offset))
}

func (t *tree) indentAt(offset int) int {
	return comment.Indent(t.file.Text[t.file.LineStart(offset):])
}

// suiteLeftOpen returns the indented suite that the comment is the last line of, or nil.
func (t *tree) suiteLeftOpen(at place) *node {
	if !t.Indented {
		return nil
	}
	indent := t.indentAt(at.block.Start)
	if at.gap.End < len(t.file.Text) && indent <= t.indentAt(at.gap.End) {
		return nil
	}
	for n := at.before; n != nil && n != at.container; n = n.Parent {
		if t.lists.has(n) && indent >= t.indentAt(n.Start) && indent > t.indentAt(n.Parent.Start) {
			return n
		}
	}
	return nil
}

func (t *tree) endsScope(at place) bool {
	rest := t.file.Text[at.gap.End:]
	if attach.StartsWithWord(rest, t.branches) {
		// Level with its "else", a comment describes that branch and not the end of the last.
		return t.indentAt(at.block.Start) > t.indentAt(at.gap.End)
	}
	return len(rest) == 0 || t.ClosesScope(rest) && t.startsCloser(at.gap.End)
}

// startsCloser tells the keyword "end" from a variable or a key of that name.
func (t *tree) startsCloser(offset int) bool {
	return !t.leafAt(offset).Is("identifier", "hash_key_symbol", "word", "variable_name", "name")
}

// openers are the tokens that a block or a case can start with.
var openers = []string{"{", "(", "[", ":", "=>", "->", "|", "in", "do", "then", "else", "begin", "repeat"}

// directiveOpeners start the line that opens a branch of the preprocessor.
var directiveOpeners = []string{"#if", "#ifdef", "#ifndef", "#elif", "#else", "#region"}

func (t *tree) isAlone(at place) bool {
	if at.before == nil {
		return false
	}
	rest := t.file.Text[at.gap.End:]
	closes := len(rest) > 0 && t.ClosesScope(rest)
	if at.before.Says(openers...) {
		// An opener that ends a node of its own is that of an empty case.
		return closes || at.before.Parent != at.container && at.before.Parent.End == at.before.End
	}
	if !closes || slices.Contains([]byte("})]"), rest[0]) {
		return false
	}
	// Where a word closes a block, no token need open it: the comment then follows the header's line.
	header := attach.SkipSpace(t.file.Text, t.file.LineStart(at.before.Start))
	return at.container.Start >= header || attach.StartsWithWord(t.file.Text[header:], t.branches) ||
		attach.StartsWithWord(t.file.Text[header:], directiveOpeners) ||
		t.headers.has(ancestor(at.before, func(n *node) bool { return n.Parent == at.container }))
}

func (t *tree) isDoubtful(at place) bool {
	if !t.Root.HasError {
		return false
	}
	if t.leafAt(at.block.End - 1).HasError {
		return true // the comment is never closed
	}
	stop := func(n *node) bool { return n == at.container || n.IsError() }
	return at.before != nil && ancestor(at.before, stop).IsError() || ancestor(t.leafAt(at.gap.End), anyOf(stop, isRoot)).IsError()
}

func isRoot(n *node) bool { return n.Parent == nil }
