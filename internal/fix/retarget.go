package fix

import (
	"bytes"
	"fmt"
	"net/url"
	"path"
	"strings"
	"unicode"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/finding"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/source"
)

func (p *problem) citation(target annotation.Target, anchor string) resolve.Citation {
	return resolve.Citation{Project: p.file.project, Dir: path.Dir(p.file.Path), Target: target, Anchor: anchor}
}

func (p *problem) resolve(target annotation.Target, anchor string) resolve.Resolution {
	return p.resolver.Resolve(p.citation(target, anchor))
}

// retarget proposes to cite something else, changing as little of the annotation as it can.
// It proposes nothing if that cannot be written as a reference.
func (p *problem) retarget(target annotation.Target, anchor string, strength Strength, evidence string) []Proposal {
	reference, grammar := p.reference, p.file.project.Grammar
	var edits []finding.Edit
	if target != reference.Target {
		if reference.InLink && reference.Target.Kind == annotation.Numbered { // its address would still lead to the old document
			return nil
		}
		edit := p.targetEdit(reference.TargetSpan, reference.Target, target)
		if _, _, ok := grammar.ParseTarget(edit.Text); target.Kind == annotation.Path && !ok {
			return nil
		}
		edits = append(append(p.labelEdits(target), edit), p.slugEdits(target)...)
	}
	if anchor != reference.Anchor {
		edits = append(edits, p.anchorEdit(target, anchor))
	}
	if at := bytes.LastIndex(p.text(reference.Span), []byte(brokenMark)); at >= 0 {
		at += reference.Span.Start
		edits = append(edits, finding.Edit{Span: source.Span{Start: at, End: at + len(brokenMark)}})
	}
	return []Proposal{{"Cite " + target.WithAnchor(anchor), evidence, strength, edits}}
}

func (p *problem) text(span source.Span) []byte { return p.file.Text[span.Start:span.End] }

// targetEdit keeps the author's spelling of a series, and whether numbers are padded.
func (p *problem) targetEdit(span source.Span, former, target annotation.Target) finding.Edit {
	written := string(p.text(span))
	if target.Kind == annotation.Path {
		name := p.escaped(target.Name)
		if strings.Contains(written, `\`) {
			name = strings.ReplaceAll(name, "/", `\`)
		}
		return finding.Edit{Span: span, Text: name}
	}
	if target.Series != former.Series {
		return finding.Edit{Span: span, Text: target.String()}
	}
	number := written[len(strings.TrimRight(written, "0123456789.")):]
	span.Start = span.End - len(number)
	width, _, _ := strings.Cut(number, ".")
	whole, _, _ := strings.Cut(target.Name, ".")
	zeros := len(whole) - len(strings.TrimLeft(whole, "0"))
	if strings.HasPrefix(number, "0") || zeros == len(whole) {
		zeros = min(zeros, max(0, len(whole)-len(width)))
	}
	return finding.Edit{Span: span, Text: target.Name[zeros:]}
}

// labelEdits makes the text of a link name the document that its new address leads to.
func (p *problem) labelEdits(target annotation.Target) []finding.Edit {
	label := p.reference.Label
	if label == nil {
		return nil
	}
	document := p.resolve(target, "").Document
	if document == nil || document.Target == label.Target {
		return nil
	}
	return []finding.Edit{p.targetEdit(label.TargetSpan, label.Target, document.Target)}
}

// slugEdits drops the words after a document's number, unless the new document's name has them too.
func (p *problem) slugEdits(target annotation.Target) []finding.Edit {
	span := p.reference.SlugSpan
	if span.Start == span.End || strings.Contains(path.Base(p.resolve(target, "").Path), string(p.text(span))) {
		return nil
	}
	return []finding.Edit{{Span: span}}
}

// anchorEdit keeps the form in which the author wrote the anchor, where the new one can be written so.
func (p *problem) anchorEdit(target annotation.Target, anchor string) finding.Edit {
	title := p.resolve(target, anchor).Page.TitleOf(anchor)
	span, text := p.reference.RespellAnchor(p.escaped(anchor), title)
	return finding.Edit{Span: span, Text: text}
}

// escaped percent-encodes what would end a target, and what the file's encoding may not hold.
func (p *problem) escaped(name string) string {
	var out strings.Builder
	for _, r := range name {
		switch {
		case r > unicode.MaxASCII && !p.file.IsUnicode():
			out.WriteString(url.PathEscape(string(r)))
		case r <= ' ' || strings.ContainsRune("#{}<>,;:!?*|\"'`", r):
			fmt.Fprintf(&out, "%%%02X", r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
