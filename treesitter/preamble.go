//go:build cgo

package treesitter

import "github.com/refcheck/ref-check/internal/attach"

// opening is what has been read of the comments and imports that a file starts with.
type opening struct {
	// read is where the next item starts. If hasBody is set, that one is the first that is not an import.
	read    int
	hasBody bool
	// firstImport is where the first import starts, if hasImport is set.
	firstImport int
	hasImport   bool
}

func openingOf(head attach.Head) opening {
	return opening{read: head.End, firstImport: head.FirstImport, hasImport: head.FirstImport < head.End}
}

func (d *parsedFile) preambleBefore(offset int) attach.Preamble {
	o := &d.opening
	o.read = attach.SkipSpace(d.file.Text, o.read)
	for !o.hasBody && o.read < offset {
		end, leaves := o.read, attach.AfterCode
		if t := d.treeAt(o.read); t != nil {
			end, leaves = t.openingItem(o.read)
		}
		if leaves == attach.AfterCode {
			o.hasBody = true
			break
		}
		if leaves == attach.AfterImports && !o.hasImport {
			o.firstImport, o.hasImport = o.read, true
		}
		o.read = attach.SkipSpace(d.file.Text, max(end, o.read+1))
	}
	switch {
	case o.hasBody && offset > o.read:
		return attach.AfterCode
	case o.hasImport && offset > o.firstImport:
		return attach.AfterImports
	}
	return attach.AfterNothing
}

// openingItem returns where the top-level item at an offset of the file ends, and what it leaves a comment after.
func (t *tree) openingItem(offset int) (end int, leaves attach.Preamble) {
	start := t.excerpt.FromFile(offset)
	item := t.Root.Descend(start, func(n *node) bool { return n != t.Root && !t.conditionals.has(n) && !n.IsError() })
	end = t.excerpt.SpanToFile(item.Span).End
	switch {
	case t.comments.has(item), t.notCode.has(item), item.Says(";"):
		return end, attach.AfterNothing
	case t.imports.has(item):
		return end, attach.AfterImports
	// A conditional's own lines may be masked, so they are known by their text.
	case t.conditionals != nil && t.file.Text[start] == '#' && t.declarerIn(item) == nil:
		return t.whole.LineEnd(offset), attach.AfterImports
	}
	return end, attach.AfterCode
}
