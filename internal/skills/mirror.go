package skills

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/config"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/source"
)

type mirror struct {
	config.Mirror
	sites [2]site
}

func openMirror(t *tree, row config.Mirror) (*mirror, error) {
	m := &mirror{Mirror: row}
	for i, written := range []string{row.A, row.B} {
		var err error
		m.sites[i], err = t.siteOf(written)
		if err != nil {
			return nil, err
		}
	}
	return m, nil
}

// compare reports each member that only one site has, where it has it.
func (m *mirror) compare() (entries []Entry, stale staleError) {
	var members [2][]source.Span
	names := [2]map[string]bool{{}, {}}
	for i, s := range m.sites {
		members[i] = s.members(m.Members)
		if len(members[i]) == 0 {
			return nil, staleError(s.written + " has no members")
		}
		for _, member := range members[i] {
			names[i][fold(s.page.text(member))] = true
		}
	}
	for i, s := range m.sites {
		for _, member := range members[i] {
			if name := s.page.text(member); !names[1-i][fold(name)] {
				names[1-i][fold(name)] = true // so that a repeat is not reported again
				detail := fmt.Sprintf(`%s: "%s" is in %s but not in %s`, m.ID, name, s.written, m.sites[1-i].written)
				entries = append(entries, s.page.entry(MirrorDrift, member, detail))
			}
		}
	}
	return entries, ""
}

// members returns the pattern's matches, or its first group's, or else the labels of the site's items and rows.
func (s site) members(pattern config.Pattern) (members []source.Span) {
	if pattern.Regexp == nil {
		for _, entry := range append(s.items(), s.rows()...) {
			members = append(members, s.page.labelOf(entry))
		}
	} else {
		for _, match := range pattern.FindAllStringSubmatchIndex(s.page.text(s.extent), -1) {
			if len(match) > 2 && match[2] >= 0 {
				match = match[2:]
			}
			members = append(members, source.Span{Start: s.extent.Start + match[0], End: s.extent.Start + match[1]})
		}
	}
	return slices.DeleteFunc(members, func(member source.Span) bool { return fold(s.page.text(member)) == "" })
}

// items returns the outermost list items of a site, apart from one that is the site.
func (s site) items() (spans []source.Span) {
	items := slices.DeleteFunc(slices.Clone(s.page.Items), func(item markdown.Item) bool {
		return item.Start <= s.extent.Start || item.Start >= s.extent.End
	})
	for _, item := range items {
		if item.Depth <= items[0].Depth {
			spans = append(spans, item.Span)
		}
	}
	return spans
}

// rows returns the first cell of each table row below a header.
func (s site) rows() (cells []source.Span) {
	inBody, start := false, s.extent.Start
	for line := range strings.Lines(s.page.text(s.extent)) {
		row := strings.TrimLeft(line, " \t|")
		switch {
		case !strings.Contains(line, "|"):
			inBody = false
		case inBody:
			cell := start + len(line) - len(row)
			cells = append(cells, source.Span{Start: cell, End: cell + len(before(row, "|"))})
		default:
			inBody = strings.Contains(row, "-") && strings.Trim(row, "|-: \t\n") == ""
		}
		start += len(line)
	}
	return cells
}

// labelOf returns the bold, code or link that an item starts with, or else its words up to an explanation.
func (p *page) labelOf(item source.Span) source.Span {
	text := strings.TrimPrefix(strings.TrimPrefix(p.text(item), "[ ] "), "[x] ")
	label := subjectOf(before(text, "\n", ". "))
	for _, marks := range [][2]string{{"**", "**"}, {"`", "`"}, {"[", "]"}} {
		if inner, ok := strings.CutPrefix(text, marks[0]); ok {
			text, label = inner, before(inner, marks[1])
			break
		}
	}
	start := item.End - len(text)
	return source.Span{Start: start, End: start + len(strings.TrimRight(label, " \t\n"))}
}
