// Package piece divides a file into pieces that parse on their own, so that binding one
// annotation costs a few lines of parsing however long the file is.
//
// A file divides the same way whichever offsets are asked for. A check that looks at three
// annotations and a listing of them all therefore agree, even where the file has syntax errors.
package piece

import (
	"slices"
	"sort"

	"github.com/refcheck/ref-check/internal/source"
)

// Grain is the least size of a piece, and of a body worth leaving out, unless a dialect has a finer one.
const Grain = 512

// Divider finds the pieces of one file.
type Divider interface {
	// TopLevelAt returns the outermost piece that holds offset.
	TopLevelAt(offset int) *Piece
}

// Piece is a run of whole declarations or statements in one scope. It starts where its scope
// does or at the end of a line of code, so no comment is cut off from the code below it.
type Piece struct {
	source.Span
	// Last is set when nothing follows the piece in its scope.
	Last bool
	// Weight is the number of bytes to parse.
	Weight int

	// outer is the piece that holds this one's scope, or nil at the top level.
	outer *Piece
	// omitted are the bodies that are left out, and have pieces of their own.
	omitted []*body
	filler  *filler
}

// body is what lies between a pair of braces, or in a branch of a preprocessor conditional.
type body struct {
	source.Span
	// cuts are the offsets at which it may be divided.
	cuts   []int
	bodies []*body
	pieces []*Piece
}

// overhead is how many times its own size a piece may cost to parse, which keeps the total linear.
const overhead = 4

// light is the weight that any piece may have, however small it is.
const light = Grain

// heavy is the size past which a piece keeps its comments whole, so that the parser's limit is on the text as it is written.
const heavy = 256 << 10

func size(span source.Span) int { return span.End - span.Start }

func newPiece(span source.Span, last bool, outer *Piece, bodies []*body, filler *filler) *Piece {
	own := size(span)
	for _, b := range bodies {
		own -= size(b.Span)
	}
	if own > heavy {
		filler = nil
	}
	p := &Piece{Span: span, Last: last, outer: outer, filler: filler, Weight: filler.weigh(span)}
	if outer != nil {
		p.Weight += outer.Weight
	}
	for _, b := range bodies {
		p.Weight -= filler.weigh(b.Span)
	}
	if p.Weight <= light {
		p.omitted = slices.Clone(bodies)
		return p
	}
	p.omitted = slices.SortedStableFunc(slices.Values(bodies), func(a, b *body) int { return size(a.Span) - size(b.Span) })
	for len(p.omitted) > 0 && size(p.omitted[0].Span)*overhead < p.Weight {
		p.Weight += filler.weigh(p.omitted[0].Span)
		p.omitted = p.omitted[1:]
	}
	slices.SortFunc(p.omitted, func(a, b *body) int { return a.Start - b.Start })
	return p
}

// Innermost returns the piece in p, or p itself, that has the byte at offset as its own.
func (p *Piece) Innermost(offset int) *Piece {
	i := sort.Search(len(p.omitted), func(i int) bool { return p.omitted[i].End > offset })
	if i == len(p.omitted) || offset < p.omitted[i].Start {
		return p
	}
	inner := p.omitted[i]
	if inner.pieces == nil {
		least := 0
		if p.Weight > light {
			least = p.Weight / overhead
		}
		inner.divide(p, least)
	}
	return find(inner.pieces, offset).Innermost(offset)
}

func (b *body) divide(outer *Piece, least int) {
	start, bodies := b.Start, b.bodies
	for _, end := range append(b.cuts, b.End) {
		if end-start < least && end < b.End {
			continue
		}
		inside := sort.Search(len(bodies), func(i int) bool { return bodies[i].Start >= end })
		b.pieces = append(b.pieces, newPiece(source.Span{Start: start, End: end}, end == b.End, outer, bodies[:inside], outer.filler))
		start, bodies = end, bodies[inside:]
	}
}

// find returns the piece that holds offset, or else the last.
func find(pieces []*Piece, offset int) *Piece {
	return pieces[sort.Search(len(pieces)-1, func(i int) bool { return pieces[i].End > offset })]
}

// topLevel is the outermost pieces that have been found so far.
type topLevel []*Piece

func (t *topLevel) at(offset int, pieceFrom func(start int) *Piece) *Piece {
	if len(*t) == 0 {
		*t = append(*t, pieceFrom(0))
	}
	for last := (*t)[len(*t)-1]; !last.Last && last.End <= offset; last = (*t)[len(*t)-1] {
		*t = append(*t, pieceFrom(last.End))
	}
	return find(*t, offset)
}

// Filled returns a top-level piece with nothing left out.
func (p *Piece) Filled() *Piece {
	if len(p.omitted) == 0 {
		return p
	}
	return newPiece(p.Span, p.Last, nil, nil, p.filler)
}

// parts returns the text to parse: the piece, inside the pieces around it.
func (p *Piece) parts() []source.Span {
	var parts []source.Span
	for ; p != nil; p = p.outer {
		start := p.Start
		for _, inner := range p.omitted {
			parts = p.filler.appendWithout(parts, source.Span{Start: start, End: inner.Start})
			start = inner.End
		}
		parts = p.filler.appendWithout(parts, source.Span{Start: start, End: p.End})
	}
	slices.SortFunc(parts, func(a, b source.Span) int { return a.Start - b.Start })
	return parts
}
