package mention

import (
	"html"
	"path"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/source"
)

// readAddresses adds the Markdown links that lead to a file.
func (t *Text) readAddresses() {
	texts := map[source.Span][]source.Span{}
	var addresses []source.Span
	for _, link := range t.links.All {
		if texts[link.Address] == nil {
			addresses = append(addresses, link.Address)
		}
		texts[link.Address] = append(texts[link.Address], link.Text)
	}
	for _, span := range addresses {
		m, ok := t.address(span)
		if !ok || t.isTaken(span.Start) || !t.finder.everyLink && !t.finder.isSought(m.Target.Name) {
			continue
		}
		m.LinkTexts = texts[span]
		t.follow(&m)
		t.Mentions = append(t.Mentions, m)
	}
	t.take(addresses)
}

func (f *Finder) isSought(name string) bool { return slices.Contains(f.extensions, path.Ext(name)) }

// address reads a link's address, and reports false for a URL or a template.
func (t *Text) address(span source.Span) (Mention, bool) {
	raw := string(t.Text[span.Start:span.End])
	beforeAnchor, anchor, _ := strings.Cut(raw, "#")
	written, _, _ := strings.Cut(beforeAnchor, "?")
	if first, _, _ := strings.Cut(written, "/"); strings.Contains(first, ":") || strings.HasPrefix(written, "//") || strings.ContainsAny(raw, "{}\n") {
		return Mention{}, false
	}
	m := Mention{
		IsAddress: true, Style: edit.PathStyle{Base: t.dir(), Own: true, Lead: edit.LeadOf(written)}, Named: t.Path,
		Span: span, HeadEnd: span.End, Raw: raw,
		Target: annotation.Target{Kind: annotation.Path, Name: written}, TargetSpan: source.Span{Start: span.Start, End: span.Start + len(written)},
		Anchor: annotation.Unescape(anchor), AnchorSpan: source.Span{Start: span.End - len(anchor), End: span.End},
		AnchorClause: source.Span{Start: span.Start + len(beforeAnchor), End: span.End},
	}
	if m.Style.Lead == "/" {
		m.Style.Base, m.Style.Own = ".", false
	}
	if written != "" {
		m.Named = path.Join(m.Style.Base, decodedPath(written))
	}
	return m, true
}

// decodedPath undoes the escapes of Markdown, HTML and URLs.
func decodedPath(written string) string {
	return annotation.Unescape(html.UnescapeString(strings.ReplaceAll(written, `\`, "")))
}
