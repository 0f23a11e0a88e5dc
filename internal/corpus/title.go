package corpus

// TitleOf returns the heading of the section that an anchor names or lies in, or "". The page may be nil.
func (p *Page) TitleOf(name string) string {
	if p == nil {
		return ""
	}
	if anchor, ok := p.Anchor(name); ok {
		if section := p.SectionOf(anchor); section != nil {
			return section.Title
		}
	}
	return ""
}
