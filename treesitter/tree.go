//go:build cgo

package treesitter

import (
	"strings"
	"time"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/treesitter/internal/piece"
	"github.com/refcheck/ref-check/treesitter/internal/syntax"
)

// tree is the parse of one piece, and works in the offsets of its excerpt. It keeps what it has
// worked out, so that many annotations in one place cost no more than one pass over it.
type tree struct {
	*grammar
	*syntax.Tree
	piece   *piece.Piece
	excerpt *piece.Excerpt
	// file holds the excerpt's text, and whole is the file that it came from.
	file, whole *source.File

	lastRegion attach.Region
	lastGap    source.Span
	declared   map[*node]declaration
	constructs map[*node]*attach.Construct
	searches   map[*node]search
}

// parse returns nil if the piece has no usable parse.
func (g *grammar) parse(whole *source.File, p *piece.Piece, timeLeft *time.Duration) *tree {
	excerpt := p.Excerpt(whole.Text)
	parsed := g.parser.Parse(excerpt.Text, timeLeft)
	if parsed == nil {
		return nil
	}
	return &tree{
		grammar: g, Tree: parsed, piece: p, excerpt: excerpt, file: &source.File{Text: excerpt.Text}, whole: whole,
		declared: map[*node]declaration{}, constructs: map[*node]*attach.Construct{}, searches: map[*node]search{},
	}
}

// endsInCode reports whether the text could stop here with nothing left open or waiting for code.
func (t *tree) endsInCode() bool {
	last := t.leafAt(len(t.file.Text) - 1)
	// Some grammars let a heredoc end with the text.
	if literal := ancestor(last, anyOf(t.literals, isHeredoc)); literal != nil && !literal.Is("string", "string_literal") {
		return false
	}
	return !t.Root.HasError && !t.comments.has(last) && ancestor(last, t.leads) == nil
}

func isHeredoc(n *node) bool {
	return strings.HasPrefix(n.Type, "heredoc")
}

// leafAt returns the comment or the deepest node at offset.
func (t *tree) leafAt(offset int) *node { return t.Root.Descend(offset, t.comments) }

// ancestor returns the nearest of a node and those around it that matches, or nil.
func ancestor(n *node, matches matcher) *node {
	for n != nil && !matches.has(n) {
		n = n.Parent
	}
	return n
}
