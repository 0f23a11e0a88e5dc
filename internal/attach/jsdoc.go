package attach

import (
	"bytes"
	"sort"

	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/comment"
	"github.com/refcheck/ref-check/internal/text/pattern"
)

// jsDoc holds what the tags of one comment declare.
type jsDoc struct {
	span source.Span
	file bool
	// types are in source order; each span starts at its tag.
	types []*Construct
}

var (
	declaringTag = pattern.Lazy(`(?m)(?:^[ \t]*\*?|^/\*\*)[ \t]*@(typedef|callback|file|fileoverview|module)\b`)
	declaredName = pattern.Lazy(`^[\s*]*([\pL_$][\pL\pN_$.]*)`)
)

// declaredByJSDoc returns the type that a JSDoc comment declares, or nil if it describes the file.
// Of several types, an annotation belongs to the first below it, or else to the last.
func (b *Binder) declaredByJSDoc(offset int, span source.Span, in *block) (*Construct, bool) {
	if !b.language.JSDoc || !bytes.HasPrefix(b.file.Text[span.Start:span.End], []byte("/**")) {
		return nil, false
	}
	if in.jsDoc == nil || in.jsDoc.span != span {
		in.jsDoc = readJSDoc(b.file, span, in.around.Enclosing)
	}
	types := in.jsDoc.types
	if len(types) == 0 {
		return nil, in.jsDoc.file
	}
	return types[sort.Search(len(types)-1, func(i int) bool { return types[i].Span.Start > offset })], true
}

func readJSDoc(file *source.File, span source.Span, enclosing *Construct) *jsDoc {
	doc, text := &jsDoc{span: span}, file.Text[span.Start:span.End]
	// The expression is slow, and few comments have any of these tags.
	if !comment.ContainsAny(text, "@typedef", "@callback", "@file", "@module") {
		return doc
	}
	for _, match := range declaringTag().FindAllSubmatchIndex(text, -1) {
		if tag := string(text[match[2]:match[3]]); tag != "typedef" && tag != "callback" {
			doc.file = true
		} else if name := declaredName().FindSubmatch(skipBraces(text[match[1]:])); name != nil {
			declaration := source.Span{Start: span.Start + match[2] - len("@"), End: span.End}
			doc.types = append(doc.types, NewConstruct(file, Type, Qualify(enclosing, string(name[1])), declaration))
		}
	}
	return doc
}

// skipBraces drops a leading {type expression}, which may nest and span lines.
func skipBraces(text []byte) []byte {
	text = bytes.TrimLeft(text, " \t")
	depth := 0
	for i, c := range text {
		switch {
		case c == '{':
			depth++
		case depth == 0:
			return text[i:]
		case c == '}':
			depth--
		}
	}
	return nil
}
