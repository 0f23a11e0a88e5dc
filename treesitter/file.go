//go:build cgo

package treesitter

import (
	"slices"
	"time"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/treesitter/internal/piece"
	"github.com/refcheck/ref-check/treesitter/internal/syntax"
)

// parsedFile is a file whose pieces are parsed as they are asked for.
type parsedFile struct {
	grammar *grammar
	file    *source.File
	divider piece.Divider

	// recent holds the trees that were used last, newest first.
	recent   []*tree
	unusable map[*piece.Piece]bool
	// namedFrom is the first construct in a piece or after it in the same scope, once that has been sought.
	namedFrom map[*piece.Piece]*attach.Construct
	opening   opening
	timeLeft  time.Duration
}

// maxTrees covers a piece, the one around it, and the look ahead for an orphan.
const maxTrees = 4

// Some input stalls the parser. Ordinary code takes a twentieth of timePerByte,
// so only a machine that stands still for baseTime can change its result.
const (
	baseTime    = 3 * time.Second
	timePerByte = 2 * time.Microsecond
)

// open returns nil if the start of the file has no usable parse.
func (g *grammar) open(file *source.File, grain int) attach.Tree {
	d := &parsedFile{
		grammar: g, file: file, timeLeft: baseTime, opening: openingOf(g.Head(file.Text)),
		unusable: map[*piece.Piece]bool{}, namedFrom: map[*piece.Piece]*attach.Construct{},
	}
	switch {
	case g.indivisible, len(file.Text) <= grain:
		d.divider = piece.Whole{Piece: piece.Rest(file.Text, 0)}
	case g.dialect != nil:
		d.divider = piece.NewSkimmer(file.Text, &g.Language, g.dialect, grain)
	default:
		d.divider = &piece.Sequence{Text: file.Text, Language: &g.Language, Grain: grain, EndsInCode: func(p *piece.Piece) bool {
			t := d.treeOf(p)
			return t != nil && t.endsInCode()
		}}
	}
	if first := d.pieceAt(0); first.Weight > syntax.SmallText && d.treeOf(first) == nil {
		d.Close()
		return nil
	}
	return d
}

// Close frees the trees.
func (d *parsedFile) Close() { d.closeFrom(0) }

func (d *parsedFile) pieceAt(offset int) *piece.Piece {
	return d.divider.TopLevelAt(offset).Innermost(offset)
}

// treeAt returns the tree that answers for offset, or nil. It is good until the next is asked for.
func (d *parsedFile) treeAt(offset int) *tree { return d.treeOf(d.pieceAt(offset)) }

func (d *parsedFile) treeOf(p *piece.Piece) *tree {
	if i := slices.IndexFunc(d.recent, func(t *tree) bool { return t.piece == p }); i >= 0 {
		t := d.recent[i]
		copy(d.recent[1:i+1], d.recent)
		d.recent[0] = t
		return t
	}
	if d.unusable[p] || p.Weight > syntax.MaxBytes || d.timeLeft <= 0 {
		return nil
	}
	d.makeRoom(p.Weight)
	d.timeLeft = min(d.timeLeft, baseTime) + time.Duration(p.Weight)*timePerByte
	t := d.grammar.parse(d.file, p, &d.timeLeft)
	if t == nil {
		d.unusable[p] = true
		return nil
	}
	d.recent = slices.Insert(d.recent, 0, t)
	return t
}

// makeRoom closes the trees that were used longest ago.
func (d *parsedFile) makeRoom(weight int) {
	for i, t := range d.recent {
		weight += t.piece.Weight
		if i+1 == maxTrees || weight > syntax.MaxBytes {
			d.closeFrom(i)
			return
		}
	}
}

func (d *parsedFile) closeFrom(i int) {
	for _, t := range d.recent[i:] {
		t.Close()
	}
	d.recent = slices.Delete(d.recent, i, len(d.recent))
}

// RegionAt says what the byte at offset is a part of.
func (d *parsedFile) RegionAt(offset int) attach.Region {
	p := d.pieceAt(offset)
	// The look above a comment often lands on the code that ends the piece before.
	if !p.Last && offset == p.End-1 {
		return attach.Region{}
	}
	t := d.treeOf(p)
	if t == nil {
		return attach.Region{}
	}
	region := t.regionAt(t.excerpt.FromFile(offset))
	if region.Kind != attach.InCode {
		region.Span = t.excerpt.SpanToFile(region.Span)
	}
	return region
}

// Around describes the code around a block of comments or an inner doc comment.
func (d *parsedFile) Around(block source.Span) attach.Surroundings {
	preamble := d.preambleBefore(block.Start)
	around := attach.Surroundings{Doubtful: true}
	if t := d.treeAt(block.Start); t != nil {
		around = t.around(t.excerpt.SpanFromFile(block))
	}
	around.Preamble = preamble
	if preamble == attach.AfterNothing {
		around.SameLine = nil // what it follows is not code
	}
	around.NextNamed = func() *attach.Construct {
		if around.Next == nil {
			return nil
		}
		return d.firstNamed(block)
	}
	return around
}

// firstNamed returns the first construct after a block in its scope, or nil.
func (d *parsedFile) firstNamed(block source.Span) *attach.Construct {
	t := d.treeAt(block.Start)
	if t == nil {
		return nil
	}
	found, carriesOn := t.firstNamed(t.excerpt.SpanFromFile(block))
	var passed []*piece.Piece
	for p := t.piece; carriesOn; {
		p = d.pieceAt(p.End)
		if named, known := d.namedFrom[p]; known {
			found = named
			break
		}
		passed = append(passed, p)
		t = d.treeOf(p)
		if t == nil {
			break
		}
		start := t.excerpt.FromFile(p.Start)
		found, carriesOn = t.firstNamed(source.Span{Start: start, End: start})
	}
	for _, p := range passed {
		d.namedFrom[p] = found
	}
	return found
}
