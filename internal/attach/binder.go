package attach

import "github.com/refcheck/ref-check/internal/source"

// Binder applies the attachment rules to one file.
type Binder struct {
	file     *source.File
	language *Language
	// tree is nil until parsed is set, and afterwards if there is no usable parse.
	tree   Tree
	parsed bool
	// Annotations come in order and often share a block.
	last *block
}

// NewBinder returns a binder that parses its file on the first question, and must be closed. Language may be nil.
func NewBinder(language *Language, file *source.File) *Binder {
	return &Binder{file: file, language: language}
}

// hasTree reports whether the file has a usable parse.
func (b *Binder) hasTree() bool {
	if !b.parsed && b.language != nil {
		b.tree, b.parsed = b.language.Parse(b.file), true
	}
	return b.tree != nil
}

// Close frees the parse. A later question parses again.
func (b *Binder) Close() {
	if b.tree != nil {
		b.tree.Close()
	}
	b.tree, b.parsed, b.last = nil, false, nil
}

// RegionAt says what the byte at offset is a part of. Without a usable parse, everything is code.
func (b *Binder) RegionAt(offset int) Region {
	if !b.hasTree() {
		return Region{}
	}
	return b.tree.RegionAt(offset)
}

// Outline lists the named constructs of a file. Language may be nil.
func Outline(language *Language, file *source.File) []Construct {
	binder := NewBinder(language, file)
	defer binder.Close()
	return binder.Outline()
}

// Bind returns what the annotation at offset is attached to.
//
// @ref LLP 0002#the-table [implements]: the first row that fits decides
func (b *Binder) Bind(offset int) Binding {
	region := b.RegionAt(offset)
	switch region.Kind {
	case InCode:
		return Binding{Attachment: None}
	case InLiteral:
		return Binding{Attachment: InString}
	case InComment, InInnerDoc:
	}
	if b.last == nil || !b.last.span.Contains(offset) {
		b.last = b.blockAround(region)
	}
	binding := b.bindComment(offset, region, b.last)
	binding.Comment, binding.Block = region.Span, b.last.span
	return binding
}

func (b *Binder) bindComment(offset int, region Region, in *block) Binding {
	around := in.around
	if region.Kind == InInnerDoc {
		return bindOwner(around.Enclosing)
	}
	if declared, ok := b.declaredByJSDoc(offset, region.Span, in); ok {
		return bindOwner(declared)
	}
	if around.SameLine != nil {
		return bindCode(around.SameLine, around)
	}
	directlyAbove := around.Next != nil && !in.blankBelow
	aboveDeclaration := directlyAbove && around.Next.Construct != nil && !around.Next.Import
	switch {
	case around.Preamble == AfterNothing && !aboveDeclaration:
		return Binding{Attachment: ToFile}
	case directlyAbove:
		return bindCode(around.Next, around)
	case around.Alone:
		return Binding{Attachment: ToStatement, Construct: around.Enclosing}
	case b.proseOf(in).banner:
		return Binding{Attachment: ToSection, Construct: around.Enclosing}
	case around.Preamble == AfterPackage, around.Preamble == AfterImports && offset >= b.proseOf(in).overviewFrom:
		return Binding{Attachment: ToFile}
	case around.Doubtful:
		return Binding{Attachment: None}
	}
	return b.bindOrphan(offset, in)
}

func bindOwner(owner *Construct) Binding {
	if owner == nil {
		return Binding{Attachment: ToFile}
	}
	return Binding{Attachment: ToConstruct, Construct: owner, Code: owner.Span}
}

func bindCode(code *Code, around Surroundings) Binding {
	if code.Construct != nil {
		return bindOwner(code.Construct)
	}
	return Binding{Attachment: ToStatement, Construct: around.Enclosing, Code: code.Span}
}

func (b *Binder) bindOrphan(offset int, in *block) Binding {
	around := in.around
	orphan := Binding{Attachment: Orphan, Construct: around.Enclosing}
	switch {
	case offset < b.proseOf(in).lastCodeLine:
		orphan.Cause = CommentedOutCode
	case around.Next != nil:
		orphan.Cause = BlankLine
	case around.TopLevel:
		orphan.Cause = EndOfFile
	default:
		orphan.Cause = EndOfBlock
	}
	if around.Next != nil {
		orphan.Code, orphan.Intended = around.Next.Span, in.nextNamed()
	}
	return orphan
}
