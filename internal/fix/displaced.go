package fix

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/refcheck/ref-check/internal/history/lineage"
	"github.com/refcheck/ref-check/internal/history/rebinding"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/comment"
)

// moveBack proposes to return a displaced annotation, and the comment that it came with, to its construct.
func (p *problem) moveBack() []Choice {
	move, ok := p.draft.version.MoveBack(p.reference.Span.Start, p.found.FormerComment, p.found.Intended)
	if !ok {
		return nil
	}
	lines := p.file.Text[move.Lines.Start:move.Lines.End]
	choice := Choice{Title: fmt.Sprintf("Move the comment back to %s", p.found.Intended), Evidence: "it was there before this change", Confidence: Confident, move: &move}
	if p.found.Commit != "" {
		choice.Evidence = "it was there until a change " + lineage.When(p.found.Commit)
	}
	switch {
	case !move.Whole:
		choice.Evidence += "; lines that have changed since stay behind"
		choice.Confidence = Plausible
	case holdsPragma(lines):
		choice.Evidence += "; the comment may hold a directive, which would move with it"
		choice.Confidence = Plausible
	case p.mayBeHeader(move.Lines):
		choice.Evidence += "; the comment opens the file and may speak for all of it"
		choice.Confidence = Plausible
	}
	choice.Edits = withMoves(p.file.Text, nil, []rebinding.CommentMove{move})
	return []Choice{choice}
}

// mayBeHeader is true of a file's first comment if it holds what counts only there, such as an encoding or a licence.
func (p *problem) mayBeHeader(lines source.Span) bool {
	for line := range bytes.Lines(p.file.Text[:lines.Start]) {
		isOpener := bytes.HasPrefix(line, []byte("#!")) || bytes.HasPrefix(line, []byte("<?"))
		if !isOpener && !isBlankLine(line) && !rebinding.IsCommentary(bytes.TrimSpace(line)) {
			return false
		}
	}
	text := bytes.ToLower(p.file.Text[lines.Start:lines.End])
	return p.holdsDirective(lines) || comment.ContainsAny(text, "#!", "-*-", "//!", "<reference", "@flow", "@jsx", "@file", "-environment", "copyright", "license", "licence")
}

// holdsPragma is true of a comment that a compiler may read, such as "//go:embed" or "// @ts-ignore".
func holdsPragma(lines []byte) bool {
	for line := range bytes.Lines(lines) {
		style, text := comment.Split(line)
		isUnspaced := style.EndsWithLine() && len(text) > 0 && 'a' <= text[0] && text[0] <= 'z'
		if isUnspaced || comment.ContainsAny(text, "@ts-", "__PURE__", "__NO_SIDE_EFFECTS__", "+build", "+kubebuilder") {
			return true
		}
	}
	return false
}

// withMoves adds some moves to other edits of a text, and puts them all in order. An edit of moved lines goes with them.
func withMoves(text []byte, edits []source.Edit, moves []rebinding.CommentMove) []source.Edit {
	slices.SortFunc(edits, compareEdits)
	// The orphans of one comment share its blank line.
	edits = slices.Compact(edits)
	var all []source.Edit
	slices.SortFunc(moves, func(a, b rebinding.CommentMove) int { return a.Lines.Start - b.Lines.Start })
	for _, move := range moves {
		var moved []byte
		from := move.Lines.Start
		for ; len(edits) > 0 && edits[0].Span.Start < move.Lines.End; edits = edits[1:] {
			if edits[0].Span.Start < from {
				all = append(all, edits[0])
				continue
			}
			moved = append(append(moved, text[from:edits[0].Span.Start]...), edits[0].Text...)
			from = edits[0].Span.End
		}
		moved = append(moved, text[from:move.Lines.End]...)
		all = append(all, source.Edit{Span: move.Lines}, source.Edit{Span: source.Span{Start: move.To, End: move.To}, Text: string(moved)})
	}
	all = append(all, edits...)
	slices.SortStableFunc(all, compareEdits)
	return all
}

func compareEdits(a, b source.Edit) int {
	return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Span.End, b.Span.End))
}

// afterMove returns where the byte at offset is once some lines have been moved.
func afterMove(move *rebinding.CommentMove, offset int) int {
	lines := move.Lines
	length := lines.End - lines.Start
	switch {
	case lines.Contains(offset) && move.To > offset:
		return offset + move.To - lines.End
	case lines.Contains(offset):
		return offset + move.To - lines.Start
	case lines.End <= offset && offset < move.To:
		return offset - length
	case move.To <= offset && offset < lines.Start:
		return offset + length
	}
	return offset
}
