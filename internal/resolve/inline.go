package resolve

import (
	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/pattern"
)

// anchorIn looks up an anchor. An ADR may also number a section in its running text, as "§2.4".
func (r *Resolver) anchorIn(page *corpus.Page, document *corpus.Document, name string) (markdown.Anchor, bool) {
	if anchor, ok := page.Anchor(name); ok || document == nil || document.Target.Series != project.ADR {
		return anchor, ok
	}
	offset, ok := r.inline.Get(page, func() map[string]int { return inlineSections(page, document.Target) })[name]
	return markdown.Anchor{Name: name, Form: markdown.Number, Offset: offset}, ok
}

const (
	documentPattern = `\[?(?:(?:[A-Z]{2,}|[Aa]dr)[- ]?\d+|[\w./-]+\.md)(?:\]\([^)\s]*\)|\]|['’]s|[*_` + "`" + `,:])*`
	linkPattern     = `\]\([^)\s]*\)`
	signPattern     = `§+\s*\d+(?:\.\d+)*\w*`
	joinerPattern   = `(?:[\s,/+&–-]|\band\b|\bor\b|\bto\b)*`
)

// sectionSigns matches a run such as "§2.1 and §2.4", with the document that it is said to be in.
var sectionSigns = pattern.Lazy(`(?P<before>(?:` + documentPattern + `|` + linkPattern + `)\s*\(?)?(?P<signs>` + signPattern +
	`(?:` + joinerPattern + signPattern + `)*)(?P<after>\s+(?:of|in)\s+` + documentPattern + `)?`)

var sectionSign = pattern.Lazy(`§\s*(\d+(?:\.\d+)*\w*)`)

// inlineSections returns where a document first uses each section number as its own.
func inlineSections(page *corpus.Page, own annotation.Target) map[string]int {
	spans := make([]source.Span, 0, len(page.Sections)+len(page.Paragraphs))
	for _, section := range page.Sections {
		spans = append(spans, source.Span{Start: section.Span.Start, End: section.Body})
	}
	offsets, runs := map[string]int{}, sectionSigns()
	self := annotation.Grammar{Series: []string{own.Series}}
	for _, span := range append(spans, page.Paragraphs...) {
		for _, run := range runs.FindAllSubmatch(page.Text[span.Start:span.End], -1) {
			if owner := string(run[runs.SubexpIndex("before")]) + string(run[runs.SubexpIndex("after")]); owner != "" {
				if named, _ := self.FindNumbered(owner); named != own {
					continue
				}
			}
			for _, sign := range sectionSign().FindAllSubmatch(run[runs.SubexpIndex("signs")], -1) {
				if _, seen := offsets[string(sign[1])]; !seen {
					offsets[string(sign[1])] = span.Start
				}
			}
		}
	}
	return offsets
}
