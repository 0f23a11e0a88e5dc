package skills

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/config"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/source"
)

type enumeration struct {
	config.Enumeration
	list site
	// uses holds the pattern's first match in each section, outside the list itself.
	uses []use
}

type use struct {
	page *page
	span source.Span
	// section is nil above the first heading.
	section *markdown.Section
	// within holds that section and those around it.
	within []*markdown.Section
}

func openEnumeration(t *tree, row config.Enumeration) (*enumeration, error) {
	list, err := t.siteOf(row.List)
	if err != nil {
		return nil, err
	}
	e := &enumeration{Enumeration: row, list: list}
	names := t.names
	if len(row.Files) > 0 {
		names = nil
		for _, file := range row.Files {
			names = append(names, string(file))
		}
	}
	for _, name := range names {
		p, err := t.pageOf(name)
		if err != nil {
			return nil, err
		}
		e.collect(p)
	}
	if len(e.uses) == 0 {
		return nil, staleError(fmt.Sprintf("%s matches nothing outside %s", row.Pattern, row.List))
	}
	return e, nil
}

func (e *enumeration) collect(p *page) {
	seen := map[*markdown.Section]bool{}
	var open []*markdown.Section
	for line := range p.lines {
		section := p.SectionAt(line.Start)
		if section != nil && !slices.Contains(open, section) {
			open = append(slices.DeleteFunc(slices.Clone(open), func(outer *markdown.Section) bool { return outer.Level >= section.Level }), section)
		}
		inList := p == e.list.page && line.End > e.list.extent.Start && line.Start < e.list.extent.End
		if line.Start < p.FrontMatter.End || inList || p.suppressed(line.Start) {
			continue
		}
		if match := e.Pattern.FindStringIndex(p.text(line)); match != nil && !seen[section] {
			seen[section] = true
			e.uses = append(e.uses, use{p, source.Span{Start: line.Start + match[0], End: line.Start + match[1]}, section, open})
		}
	}
}

func (u use) title() string {
	if u.section == nil {
		return u.page.name
	}
	return u.section.Title
}

// names returns the folded names of the section that holds a use: its title, its subject and number, and the
// identifier of any phase that it is a part of.
func (u use) names() []string {
	title := fold(u.title())
	token, rest := splitToken(title)
	names := []string{title, subjectOf(title), subjectOf(rest)}
	if token != "" {
		names = append(names, "§ "+token, "§"+token)
	}
	for _, section := range u.within {
		for _, prefix := range identifierPrefixes {
			if identifier, name, ok := (&phases{prefix: prefix}).cutIdentifier(section.Title); ok {
				names = append(names, fold(identifier), subjectOf(fold(strings.TrimLeft(name, separators))))
			}
		}
	}
	return names
}

// gaps reports each section with a use that neither the list nor the exceptions name.
func (e *enumeration) gaps() (entries []Entry) {
	listed := fold(e.list.page.text(e.list.extent))
	for _, u := range e.uses {
		if !slices.ContainsFunc(u.names(), func(name string) bool { return mentions(listed, name) || e.excepts(name) }) {
			detail := fmt.Sprintf(`%s: "%s" has %s but is not named in %s`, e.ID, u.title(), u.page.text(u.span), e.List)
			entries = append(entries, u.page.entry(UnlistedSite, u.span, detail))
		}
	}
	return entries
}

func (e *enumeration) excepts(name string) bool {
	return slices.ContainsFunc(e.Except, func(except string) bool { return name != "" && fold(except) == fold(name) })
}
