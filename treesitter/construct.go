//go:build cgo

package treesitter

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/source"
)

// declarationOf returns what the node itself declares.
func (t *tree) declarationOf(n *node) declaration {
	if !n.Named || n.Parent == nil {
		return declaration{}
	}
	declare := t.declarations[n.Type]
	if declare == nil && n.Field != "" {
		declare = t.declarations[n.Parent.Type+"."+n.Field]
	}
	if declare == nil {
		return declaration{}
	}
	found, known := t.declared[n]
	if !known {
		found = declare(n)
		if found.name != nil && t.isMisread(n, found.name) {
			found = declaration{misread: true}
		}
		t.declared[n] = found
	}
	return found
}

// declarerIn returns the node if it declares something, or the first that does in a wrapper, or nil.
func (t *tree) declarerIn(n *node) *node {
	if t.declarationOf(n).name != nil {
		return n
	}
	if t.wrappers.has(n) {
		for child := n.Child(0); child != nil; child = child.Next() {
			if declarer := t.declarerIn(child); declarer != nil {
				return declarer
			}
		}
	}
	return nil
}

// enclosing returns the construct of the nearest declaration at or around a node.
func (t *tree) enclosing(n *node) *attach.Construct {
	declarer := ancestor(n, func(n *node) bool { return t.declarationOf(n).name != nil })
	if declarer == nil {
		return nil
	}
	return t.constructOf(declarer)
}

func (t *tree) constructOf(declarer *node) *attach.Construct {
	if construct, known := t.constructs[declarer]; known {
		return construct
	}
	declared, outer := t.declarationOf(declarer), t.enclosing(declarer.Parent)
	parts := t.spell(t.spell(nil, declared.qualifier), declared.name)
	kind := declared.kind
	if member := outer != nil && outer.Kind == attach.Type; kind == attach.Function && (member || len(parts) > 1) {
		kind = attach.Method
	} else if kind == attach.Variable && member {
		kind = attach.Field
	}
	name := cmp.Or(declared.implied, strings.Join(parts, "."), shorten(declared.name.Text()))
	construct := attach.NewConstruct(t.whole, kind, attach.Qualify(outer, name), t.excerpt.SpanToFile(t.extent(declarer)))
	t.constructs[declarer] = construct
	return construct
}

// extent returns the span of a declaration with its wrappers and the attributes above it.
func (t *tree) extent(declarer *node) source.Span {
	whole := declarer
	for t.wrappers.has(whole.Parent) && t.declarerIn(whole.Parent) == declarer {
		whole = whole.Parent
	}
	span := source.Span{Start: whole.Start, End: t.codeEnd(whole)}
	above := whole.Previous()
	for steps := 0; steps < maxLeads && (t.leads.has(above) || t.comments.has(above)); steps++ {
		if t.leads.has(above) {
			span.Start = above.Start
		}
		above = above.Previous()
	}
	return span
}

// spell appends the parts of a name.
func (t *tree) spell(parts []string, name *node) []string {
	if name == nil || t.comments.has(name) || name.Says(t.omittedParts...) {
		return parts
	}
	paths, compound := t.nameParts[name.Type]
	if t.signatures.has(name) {
		words, _, _ := bytes.Cut(name.Text(), []byte("("))
		return append(parts, shorten(words))
	}
	if !compound || !name.Named {
		return append(parts, shorten(unquote(bytes.TrimPrefix(name.Text(), []byte(t.sigil)))))
	}
	if paths == nil {
		for part := name.Child(0); part != nil; part = part.Next() {
			if part.Named {
				parts = t.spell(parts, part)
			}
		}
	}
	for _, path := range paths {
		parts = t.spell(parts, name.Find(path))
	}
	return parts
}

func unquote(text []byte) []byte {
	if last := len(text) - 1; last > 0 && text[0] == text[last] && slices.Contains([]byte("\"'`"), text[0]) {
		return text[1:last]
	}
	return text
}

// maxNamePart keeps a name short when a whole expression stands for it.
const maxNamePart = 200

// shorten returns text as one line of valid UTF-8.
func shorten(text []byte) string {
	text = bytes.Join(bytes.Fields(text[:min(len(text), maxNamePart)]), []byte(" "))
	return strings.ToValidUTF8(string(text), "\uFFFD")
}
