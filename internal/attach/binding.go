package attach

import "github.com/refcheck/ref-check/internal/source"

// Attachment is how an annotation relates to the code around it.
type Attachment string

// The attachments.
const (
	None        Attachment = "none"
	InString    Attachment = "string"
	ToFile      Attachment = "file"
	ToConstruct Attachment = "construct"
	ToStatement Attachment = "statement"
	ToSection   Attachment = "section"
	Orphan      Attachment = "orphan"
)

// ConstructKind is the sort of thing that a construct is.
type ConstructKind string

// The kinds of construct.
const (
	Function ConstructKind = "function"
	Method   ConstructKind = "method"
	Type     ConstructKind = "type"
	Field    ConstructKind = "field"
	Variant  ConstructKind = "variant"
	Constant ConstructKind = "constant"
	Variable ConstructKind = "variable"
	Property ConstructKind = "property"
	Macro    ConstructKind = "macro"
	Module   ConstructKind = "module"
	Import   ConstructKind = "import"
	Test     ConstructKind = "test"
)

// Construct is a named piece of code.
type Construct struct {
	Kind ConstructKind `json:"kind"`
	// Name is the path of named constructs, joined by dots.
	Name    string      `json:"name"`
	Line    int         `json:"line"`
	EndLine int         `json:"endLine"`
	Span    source.Span `json:"-"`
}

// NewConstruct returns the construct that covers span.
func NewConstruct(file *source.File, kind ConstructKind, name string, span source.Span) *Construct {
	return &Construct{kind, name, file.Line(span.Start), file.Line(max(span.Start, span.End-1)), span}
}

// Qualify returns name as a member of outer, which may be nil.
func Qualify(outer *Construct, name string) string {
	if outer == nil {
		return name
	}
	return outer.Name + "." + name
}

func (c *Construct) String() string { return string(c.Kind) + " " + c.Name }

// Cause is why an annotation is an orphan.
type Cause string

// The causes.
const (
	BlankLine        Cause = "blank-line"
	EndOfBlock       Cause = "end-of-block"
	EndOfFile        Cause = "end-of-file"
	CommentedOutCode Cause = "commented-out-code"
)

// Explain says in words what happened to an orphan.
func (c Cause) Explain() string {
	switch c {
	case BlankLine:
		return "a blank line separates it from the code below"
	case EndOfBlock:
		return "its block ends after it"
	case EndOfFile:
		return "the file ends after it"
	case CommentedOutCode:
		return "the code below it is commented out"
	}
	return string(c)
}

// Binding is the result of the attachment rules for one annotation.
type Binding struct {
	Attachment Attachment
	// Construct is the bound construct or, for a statement, section or orphan, the one around it.
	Construct *Construct
	// Comment is the comment that holds the annotation, and Block the run of comments around that.
	Comment, Block source.Span
	// Code is the construct or statement that is bound or, for an orphan, the next code in its scope.
	Code source.Span
	// Cause and Intended are set for orphans. Intended is the next construct in the scope, if any.
	Cause    Cause
	Intended *Construct
}
