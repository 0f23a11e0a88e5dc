// Package goast is the attachment backend for Go. The scanner and the analyzer both use it.
package goast

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"sort"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/comment"
)

// MaxSize is the size of the largest file that is parsed. Parsing can take forty times as much memory.
const MaxSize = 8 << 20

var language = &attach.Language{
	Name:            "Go",
	Parse:           parse,
	DeclaresInPlace: true,
	LineComments:    []string{"//"},
	BlockComments:   []comment.Pair{comment.Stars},
}

// Backend is the attach.Backend for Go files.
func Backend(file *source.File) *attach.Language {
	if source.KindOf(file.Path) == source.Go {
		return language
	}
	return nil
}

type tree struct {
	file     *source.File
	tokens   *token.File
	syntax   *ast.File
	root     *node
	comments []source.Span
	// hasError is set by any syntax error, since recovery from one can swallow the rest of the file.
	hasError bool
}

func parse(file *source.File) attach.Tree {
	if len(file.Text) > MaxSize {
		return nil
	}
	files := token.NewFileSet()
	syntax, err := parser.ParseFile(files, "", file.Text, parser.ParseComments|parser.SkipObjectResolution|parser.AllErrors)
	if syntax == nil || !syntax.Package.IsValid() {
		return nil
	}
	t := &tree{file: file, tokens: files.File(syntax.FileStart), syntax: syntax, hasError: err != nil}
	t.root = &node{syntax: syntax, span: source.Span{End: len(file.Text)}}
	for _, group := range syntax.Comments {
		for _, c := range group.List {
			t.comments = append(t.comments, t.commentAt(t.tokens.Offset(c.Slash)))
		}
	}
	return t
}

// commentAt measures a comment in the source, because go/ast drops its carriage returns.
func (t *tree) commentAt(start int) source.Span {
	text := t.file.Text
	if text[start+1] == '/' {
		return source.Span{Start: start, End: len(bytes.TrimRight(text[:t.file.LineEnd(start)], "\r"))}
	}
	if i := bytes.Index(text[start+2:], []byte("*/")); i >= 0 {
		return source.Span{Start: start, End: start + i + len("/**/")}
	}
	return source.Span{Start: start, End: len(text)}
}

func (t *tree) Close() {}

func (t *tree) RegionAt(offset int) attach.Region {
	if span, ok := source.SpanAt(t.comments, offset); ok {
		return attach.Region{Kind: attach.InComment, Span: span}
	}
	if holder := t.innermost(offset); holder != nil && !t.hasError {
		if _, ok := holder.syntax.(*ast.BasicLit); ok {
			return attach.Region{Kind: attach.InLiteral, Span: holder.span}
		}
	}
	return attach.Region{}
}

func (t *tree) Around(block source.Span) attach.Surroundings {
	scope := t.innermost(block.Start)
	if scope == nil {
		return attach.Surroundings{Doubtful: true}
	}
	siblings := t.children(scope)
	index := sort.Search(len(siblings), func(i int) bool { return siblings[i].span.Start >= block.End })
	around := attach.Surroundings{
		Enclosing: t.enclosing(scope),
		NextNamed: func() *attach.Construct { return t.nextNamed(scope, block.End) },
		TopLevel:  scope == t.root,
		Doubtful:  t.hasError,
	}
	if block.Start < t.tokens.Offset(t.syntax.Package) {
		around.Preamble, around.Next = attach.AfterNothing, &attach.Code{Import: true}
		return around
	}
	var previous *node
	if index > 0 {
		previous = siblings[index-1]
	}
	lineStart := t.file.LineStart(block.Start)
	if !t.onlyComments(lineStart, block.Start) {
		around.SameLine = t.code(t.trailed(scope, previous, lineStart))
	}
	switch {
	case index < len(siblings):
		around.Next = t.code(siblings[index])
	case scope != t.root && !t.onlyComments(block.End, scope.span.End-1): // a keyword or operator, before the closing bracket
		around.Next = &attach.Code{Span: scope.span}
	}
	if scope == t.root && index == 1 && len(t.syntax.Imports) > 0 {
		around.Preamble = attach.AfterPackage
	}
	around.Alone = scope != t.root && around.Next == nil && isEmpty(scope.syntax) || previous != nil && isEmptyCase(previous.syntax)
	return around
}

// onlyComments reports whether there is no code between two offsets.
func (t *tree) onlyComments(from, to int) bool {
	for from = attach.SkipSpace(t.file.Text, from); from < to; {
		span, ok := source.SpanAt(t.comments, from)
		if !ok {
			return false
		}
		from = attach.SkipSpace(t.file.Text, span.End)
	}
	return true
}

// trailed returns the code that a comment follows: the outermost that starts on its line, or else what ends there.
func (t *tree) trailed(scope, previous *node, lineStart int) *node {
	trailed := scope
	if previous != nil && previous.span.End > lineStart {
		trailed = previous
	}
	if body := t.children(trailed); isCase(trailed.syntax) && trailed != scope && trailed.span.Start < lineStart && len(body) > 0 {
		trailed = body[len(body)-1]
	}
	for trailed.parent != nil && trailed.parent != t.root && trailed.parent.span.Start >= lineStart {
		trailed = trailed.parent
	}
	return trailed
}

func (t *tree) code(n *node) *attach.Code {
	return &attach.Code{Span: n.span, Construct: t.construct(n)}
}

func isCase(syntax ast.Node) bool {
	switch syntax.(type) {
	case *ast.CaseClause, *ast.CommClause:
		return true
	}
	return false
}

func isEmptyCase(syntax ast.Node) bool {
	switch syntax := syntax.(type) {
	case *ast.CaseClause:
		return len(syntax.Body) == 0
	case *ast.CommClause:
		return len(syntax.Body) == 0
	}
	return false
}

func isEmpty(syntax ast.Node) bool {
	switch syntax := syntax.(type) {
	case *ast.BlockStmt:
		return len(syntax.List) == 0
	case *ast.FieldList:
		return len(syntax.List) == 0
	case *ast.CompositeLit:
		return len(syntax.Elts) == 0
	case *ast.CallExpr:
		return len(syntax.Args) == 0
	case *ast.GenDecl:
		return len(syntax.Specs) == 0
	}
	return false
}
