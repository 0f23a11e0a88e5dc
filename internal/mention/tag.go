package mention

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/comment"
	"github.com/refcheck/ref-check/internal/text/pattern"
)

// Tags returns the changes that add an annotation for each sound mention in a construct's leading comment. The prose stays.
func (f *Finder) Tags(listing *Listing) *Proposal {
	proposal := &Proposal{Unreadable: listing.Unreadable}
	checker := check.New(f.workspace, check.Options{Backends: f.backends, KeepReferences: true, Bind: check.BindAll})
	for _, t := range listing.Texts {
		if sound := slices.DeleteFunc(slices.Clone(t.Mentions), t.isUntaggable); len(sound) > 0 && !t.IsGenerated() {
			proposal.add(t, func(file *edit.File) []source.Edit { return t.tags(file, sound, checker) })
		}
	}
	return proposal
}

func (t *Text) isUntaggable(m Mention) bool {
	return m.Status != resolve.Resolved || m.Doubt != "" || m.Binding.Attachment != attach.ToConstruct ||
		m.Binding.Construct.Kind == attach.Import || !attach.StartsLine(t.File, m.Binding.Block.Start) || len(t.Project().Meant(m.Target, t.dir())) > 1
}

// citation is a construct and what it cites.
type citation struct {
	construct    string
	line         int
	path, anchor string
}

func citationOf(reference *check.Reference) citation {
	cited := citation{path: reference.Path, anchor: reference.Anchor}
	if construct := reference.Binding.Construct; construct != nil {
		cited.construct, cited.line = construct.Name, construct.Line
	}
	if reference.Section != nil {
		cited.anchor = reference.Section.Anchor
	}
	return cited
}

// tag is a line to add, and what it must come to.
type tag struct {
	source.Edit
	citation
}

func (t *Text) tags(file *edit.File, mentions []Mention, checker *check.Checker) []source.Edit {
	defer t.Close()
	cited := map[citation]bool{}
	note := func(each citation) {
		cited[each] = true
		each.anchor = "" // a section's citation stands for its document's
		cited[each] = true
	}
	before := referencesIn(t.File, checker)
	for _, reference := range before {
		note(citationOf(reference))
	}
	slices.SortStableFunc(mentions, func(a, b Mention) int { return min(1, len(b.Anchor)) - min(1, len(a.Anchor)) })
	var tags []tag
	for i := range mentions {
		if each := citationOf(&mentions[i].Reference); !cited[each] {
			note(each)
			tags = append(tags, tag{t.insertion(&mentions[i], annotation.Tag+" "+t.citedAs(&mentions[i])), each})
		}
	}
	slices.SortStableFunc(tags, func(a, b tag) int { return a.Span.Start - b.Span.Start })
	return confirmed(file, tags, checker)
}

func referencesIn(file *source.File, checker *check.Checker) []*check.Reference {
	// The file has been read once, so its configuration is good.
	if checked, _ := checker.File(file); checked != nil {
		return checked.References
	}
	return nil
}

// confirmed returns the edits of the tags that a check then finds sound, and bound to the construct that was meant.
func confirmed(file *edit.File, tags []tag, checker *check.Checker) (kept []source.Edit) {
	all := make([]source.Edit, len(tags))
	for i, each := range tags {
		all[i] = each.Edit
	}
	edited, err := file.Edited(all)
	if err != nil {
		return nil
	}
	references, added := referencesIn(edited.File, checker), 0
	for _, each := range tags {
		start := each.Span.Start + added + strings.Index(each.Text, annotation.Tag)
		added += len(each.Text)
		reference := check.ReferenceAt(references, start)
		if reference == nil || reference.Status != resolve.Resolved || reference.Binding.Attachment != attach.ToConstruct {
			continue
		}
		if now := citationOf(reference); now.construct == each.construct && now.path == each.path {
			kept = append(kept, each.Edit)
		}
	}
	return kept
}

// citedAs prefers a document's number, which outlasts a move, and keeps it as its author wrote it.
func (t *Text) citedAs(m *Mention) string {
	in, written := t.Project(), string(t.Text[m.TargetSpan.Start:m.TargetSpan.End])
	target := source.Relative(in.Root, m.Path)
	if strings.HasPrefix(target, "../") {
		target = edit.DottedPath(t.dir(), m.Path)
	}
	target = strings.ReplaceAll(target, " ", "%20")
	if document := m.Document; document != nil && len(in.Meant(document.Target, t.dir())) == 1 {
		target = document.Name()
		if parsed, _, ok := in.Grammar.ParseTarget(written); ok && parsed == document.Target && strings.HasPrefix(written, parsed.Series) {
			target = written
		}
	}
	return annotation.WithAnchor(target, m.Anchor)
}

// directive matches a comment line that a tool reads, and that must stay next to the code.
var directive = pattern.Lazy(`^\s*(?://(?:[a-z0-9]+:[a-z0-9]|export |line |nolint)|(?://|#|--|/\*)\s*(?:@ts-|\+[a-z]|\S*(?:-disable|-ignore|NOLINT)|(?:noinspection|shellcheck|istanbul|c8|v8) |\w+: ?(?:disable|ignore)))`)

// insertion adds a line at the end of a mention's comment, where no prose can be taken for its gloss.
func (t *Text) insertion(m *Mention, text string) source.Edit {
	block, own := m.Binding.Block, m.Binding.Comment
	newline := "\n"
	if bytes.HasSuffix(t.Text[:t.LineEnd(own.Start)], []byte("\r")) {
		newline = "\r\n"
	}
	insert := func(at int, lead string) source.Edit {
		return source.Edit{Span: source.Span{Start: at, End: at}, Text: lead + text + newline}
	}
	last := t.LineStart(block.End - 1)
	for last > own.Start && (directive().Match(t.LineAt(last)) || string(bytes.TrimSpace(t.LineAt(last))) == "//") {
		last = t.LineStart(last - 1)
	}
	line := t.LineAt(last)
	style, words := comment.Split(line)
	isOutside := block.End <= m.Binding.Code.Start || t.Line(block.Start) > t.Line(m.Binding.Code.Start) && style.EndsWithLine()
	switch above := t.LineAt(max(0, last-1)); {
	case isOutside && style.EndsWithLine() && t.LineStart(t.Binder().RegionAt(last+len(line)-1).Span.Start) == last:
		opener := string(line[:len(line)-len(words)])
		if source.KindOf(t.Path) == source.Go && comment.Indent(words) > 1 { // gofmt sets a list or a sample off with a blank line
			opener += newline + opener
		}
		return insert(t.LineEnd(last)+1, opener+" ")
	case isOutside && string(bytes.TrimSpace(line)) == "*/":
		if style, _ := comment.Split(above); style == comment.Star {
			return insert(last, indentOf(above)+"* ")
		}
		return insert(last, indentOf(above))
	}
	// A docstring, or a comment that closes on a line with words, gets a line comment above it.
	start := t.LineStart(min(block.Start, m.Binding.Code.Start))
	opener := cmp.Or(slices.Concat(source.DelimitersOf(t.Path).Line, []string{"//"})...)
	return insert(start, indentOf(t.LineAt(start))+opener+" ")
}

func indentOf(line []byte) string { return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))]) }
