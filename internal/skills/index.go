package skills

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/refcheck/ref-check/internal/skills/sectionref"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/suggest"
)

// form is how a name is defined. A lower form is better evidence that a reference meant it.
type form int

const (
	// asTitle is a heading's whole text, and asSubject its subject, or its text without its number.
	asTitle form = iota
	asSubject
	// asTopic is the subject of a whole file's heading, which the file's other headings tend to start with.
	asTopic
	// asToken is a heading's section number, such as "2.2" or "B".
	asToken
	// asLabel is bold at the start of a line or sentence, and asEmphasis is any other bold.
	asLabel
	asEmphasis
)

// anchor is something that a key can name.
type anchor struct {
	// name is folded. shown is the whole heading or label.
	name, shown string
	form        form
	page        *page
	// extent is the section, or the block that a label leads.
	extent source.Span
}

// index holds the anchors of a page or a tree, sorted by name and form.
type index struct {
	anchors []*anchor
	// tried bounds the anchors that one look-up compares, so that a file of like names costs no more than any other.
	tried int
	// headings and labels are for suggestions.
	headings, labels func() *suggest.Index
}

func newIndex(anchors []*anchor) *index {
	slices.SortFunc(anchors, func(a, b *anchor) int {
		// A peerIndex has one anchor of each name and form, and those have no page.
		if order := cmp.Or(strings.Compare(a.name, b.name), int(a.form-b.form)); order != 0 || a == b {
			return order
		}
		return cmp.Or(strings.Compare(a.page.name, b.page.name), a.extent.Start-b.extent.Start)
	})
	suggestions := func(wanted form) func() *suggest.Index {
		return sync.OnceValue(func() *suggest.Index {
			var shown []string
			for _, a := range anchors {
				if a.form == wanted {
					shown = append(shown, a.shown)
				}
			}
			return suggest.NewIndex(shown)
		})
	}
	return &index{anchors, 200, suggestions(asTitle), suggestions(asLabel)}
}

func indexOf(p *page) *index {
	var anchors []*anchor
	define := func(name, shown string, form form, extent source.Span) {
		if name != "" {
			anchors = append(anchors, &anchor{name, shown, form, p, extent})
		}
	}
	for _, section := range p.Sections {
		title := fold(section.Title)
		define(title, section.Title, asTitle, section.Span)
		token, rest := splitToken(strings.TrimPrefix(title, "step "))
		define(token, section.Title, asToken, section.Span)
		if token == "" {
			rest = title
		}
		form := asSubject
		if section.Level == 1 {
			form = asTopic
		}
		for _, name := range slices.Compact([]string{title, subjectOf(title), rest, subjectOf(rest)})[1:] {
			define(name, section.Title, form, section.Span)
		}
	}
	for _, bold := range p.Bold {
		form := asEmphasis
		if leadsSentence(p.prose[:bold.Start]) {
			form = asLabel
		}
		// A phase's number in bold, in mid-sentence, mentions the phase.
		if name := fold(bold.Text); !isCitation(bold.Text, p.prose[:bold.Start]) && (form == asLabel || !isIdentifier(name)) {
			define(name, bold.Text, form, bold.Block)
			if subject := subjectOf(name); subject != name && form == asLabel {
				define(subject, bold.Text, form, bold.Block)
			}
		}
	}
	return newIndex(anchors)
}

func leadsSentence(before string) bool {
	before = strings.TrimRight(before, " \t")
	return before == "" || strings.ContainsAny(before[len(before)-1:], "\n-*+>|.):]")
}

// isCitation reports whether a bold run cites a name, which would otherwise be found to define it.
func isCitation(bold, before string) bool {
	return strings.HasPrefix(bold, sectionref.Sign) || strings.HasSuffix(before, sectionref.Sign+" ") ||
		strings.HasPrefix(bold, `"`) && (strings.HasSuffix(before, "'s ") || strings.HasSuffix(before, "' ") || strings.HasSuffix(before, "the "))
}

// run returns the anchors that keep accepts, from the first whose name is not before the given one.
func (x *index) run(name string, keep func(*anchor) bool) []*anchor {
	start := sort.Search(len(x.anchors), func(i int) bool { return x.anchors[i].name >= name })
	end := start
	for end < len(x.anchors) && end-start < x.tried && keep(x.anchors[end]) {
		end++
	}
	return x.anchors[start:end]
}

// named returns the anchors with this name, the best first.
func (x *index) named(name string) []*anchor {
	return x.run(name, func(a *anchor) bool { return a.name == name })
}

// prefixedBy returns a copy of the anchors whose names start with a key.
func (x *index) prefixedBy(key string) []*anchor {
	return slices.Clone(x.run(key, func(a *anchor) bool { return strings.HasPrefix(a.name, key) }))
}
