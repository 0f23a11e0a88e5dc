package edit

import (
	"bytes"
	"fmt"
	"net/url"
	"path"
	"strings"
	"unicode"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/source"
)

// Destination is what an annotation is to cite.
type Destination struct {
	Target annotation.Target
	// Title is the heading that the anchor names, if that is known.
	Anchor, Title string
	// Document is the numbered document that the target leads to, or nil.
	Document *corpus.Document
}

// Respell returns the edits that make an annotation cite something else. They change as little as they can, and keep
// its author's way of writing. It reports false if the annotation would not then be read as citing that.
func (f *File) Respell(grammar *annotation.Grammar, found annotation.Annotation, to Destination) ([]source.Edit, bool) {
	if to.Target != found.Target && found.InLink && found.Target.Kind == annotation.Numbered { // its address would still lead to the old document
		return nil, false
	}
	edits := f.RespellUntagged(found, to)
	line := source.Span{
		Start: max(f.LineStart(found.Span.Start), found.Span.Start-margin),
		End:   min(f.LineEnd(found.Span.End), found.Span.End+margin),
	}
	// A notebook's lines mean nothing by themselves.
	for _, context := range []source.Span{line, {End: len(f.Text)}} {
		excerpt := &source.File{Path: f.Path, Text: splice(f.Text[context.Start:context.End], shifted(edits, -context.Start))}
		for reread := range grammar.Each(excerpt) {
			if reread.Span.Start == found.Span.Start-context.Start {
				return edits, to.isCitedBy(reread)
			}
		}
	}
	return nil, false
}

// RespellUntagged is Respell for a mention, which no grammar can read back.
func (f *File) RespellUntagged(found annotation.Annotation, to Destination) []source.Edit {
	edits := f.labelEdits(found, to)
	if to.Target != found.Target {
		edits = append(edits, f.targetEdit(found.TargetSpan, found.Target, to.Target))
		// The words after a number go, unless the new document's name has them too.
		slug := string(f.Text[found.SlugSpan.Start:found.SlugSpan.End])
		if slug != "" && (to.Document == nil || !strings.Contains(path.Base(to.Document.Path), slug)) {
			edits = append(edits, source.Edit{Span: found.SlugSpan})
		}
	}
	if to.Anchor != found.Anchor {
		span, text := found.RespellAnchor(f.escaped(to.Anchor), to.Title)
		if !f.isUnicode() && strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
			span, text = found.RespellAnchor(f.escaped(to.Anchor), "")
		}
		edits = append(edits, source.Edit{Span: span, Text: text})
	}
	return edits
}

// margin is how much of a long line, on each side of an annotation, is read again with it.
const margin = 400

func (to Destination) isCitedBy(found annotation.Annotation) bool {
	unescaped := found.Target
	unescaped.Name, _ = url.PathUnescape(found.Target.Name)
	// Only the document can say where an open heading's words end and the gloss begins.
	sameAnchor := found.Anchor == to.Anchor || found.AnchorForm == annotation.OpenHeading && strings.HasPrefix(found.Anchor, to.Anchor)
	return found.Malformed == "" && (found.Target == to.Target || unescaped == to.Target) && sameAnchor
}

// labelEdits keeps the text of a link in step with its address.
func (f *File) labelEdits(found annotation.Annotation, to Destination) (edits []source.Edit) {
	label := found.Label
	if label == nil {
		return nil
	}
	if to.Document != nil && to.Document.Target != label.Target {
		edits = append(edits, f.targetEdit(label.TargetSpan, label.Target, to.Document.Target))
	}
	end, written := label.TargetSpan.End, "#"+found.Anchor
	if label.Anchor == found.Anchor && to.Anchor != found.Anchor && bytes.HasPrefix(f.Text[end:], []byte(written)) {
		text := strings.TrimSuffix("#"+f.escaped(to.Anchor), "#")
		edits = append(edits, source.Edit{Span: source.Span{Start: end, End: end + len(written)}, Text: text})
	}
	return edits
}

// targetEdit keeps the author's spelling of a series, and whether numbers are padded.
func (f *File) targetEdit(span source.Span, old, target annotation.Target) source.Edit {
	written := string(f.Text[span.Start:span.End])
	if target.Kind == annotation.Path {
		name := f.escaped(target.Name)
		if strings.Contains(written, `\`) {
			name = strings.ReplaceAll(name, "/", `\`)
		}
		return source.Edit{Span: span, Text: name}
	}
	if target.Series != old.Series {
		return source.Edit{Span: span, Text: target.String()}
	}
	number := written[len(strings.TrimRight(written, "0123456789.")):]
	span.Start = span.End - len(number)
	width, _, _ := strings.Cut(number, ".")
	whole, _, _ := strings.Cut(target.Name, ".")
	zeros := len(whole) - len(strings.TrimLeft(whole, "0"))
	if strings.HasPrefix(number, "0") || zeros == len(whole) {
		zeros = min(zeros, max(0, len(whole)-len(width)))
	}
	return source.Edit{Span: span, Text: target.Name[zeros:]}
}

// escaped percent-encodes what would end a target, and what the file's encoding may not hold.
func (f *File) escaped(name string) string {
	var out strings.Builder
	for _, r := range name {
		switch {
		case r > unicode.MaxASCII && !f.isUnicode():
			out.WriteString(url.PathEscape(string(r)))
		case r <= ' ' || strings.ContainsRune("#{}<>,;:!?*|\"'`", r):
			fmt.Fprintf(&out, "%%%02X", r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
