package markdown

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/refcheck/ref-check/internal/source"
)

// Field returns the value of the first line that sets the named field: in front matter, in bold at the start
// of a line ("**Status:** Active"), or unadorned ("- Status: accepted") above the first subheading.
func (d *Index) Field(name string) (string, bool) { return d.FieldBefore(name, len(d.Text)) }

// FieldBefore is Field for the text before an offset.
func (d *Index) FieldBefore(name string, end int) (string, bool) {
	if value, ok := d.fieldIn(d.FrontMatter, name, true); ok {
		return value, true
	}
	headerEnd := d.HeaderEnd()
	for _, paragraph := range d.Paragraphs {
		if paragraph.Start >= end {
			break
		}
		if value, ok := d.fieldIn(paragraph, name, paragraph.Start < headerEnd); ok {
			return value, true
		}
	}
	return "", false
}

// HeaderEnd returns where the first subheading starts. A page's first heading is its title, whatever its level.
func (d *Index) HeaderEnd() int {
	for i, section := range d.Sections {
		if section.Level > 1 && i > 0 {
			return section.Span.Start
		}
	}
	return len(d.Text)
}

func (d *Index) fieldIn(span source.Span, name string, unadorned bool) (string, bool) {
	for line := range bytes.Lines(d.Text[span.Start:span.End]) {
		label := line
		if span != d.FrontMatter { // there, an indented key belongs to another
			label = bytes.TrimPrefix(bytes.TrimLeft(line, " \t>"), []byte(":")) // a field list has the colon
		}
		text := bytes.TrimLeft(label, "*_")
		bold := len(label)-len(text) == 2
		if (bold || unadorned) && len(text) >= len(name) && strings.EqualFold(string(text[:len(name)]), name) {
			rest := bytes.TrimLeft(text[len(name):], "*_ ")
			if value, ok := bytes.CutPrefix(rest, []byte(":")); ok || bold && len(rest) > 0 && !isLowerCase(rest[0]) {
				return strings.Trim(string(value), "*_\"' \t\r\n"), true
			}
		}
	}
	return "", false
}

// isLowerCase tells a label that runs on into its value ("**Superseded-by LLP 7**") from a sentence ("**Status of the work**").
func isLowerCase(c byte) bool { return 'a' <= c && c <= 'z' }

// TextUnder returns the paragraphs between the heading with the given title and the next, with blank lines between them.
// The heading may be numbered, and may hold the text itself, as in "Status: accepted".
func (d *Index) TextUnder(title string) (string, bool) {
	for i, section := range d.Sections {
		label, value, _ := strings.Cut(section.Title, ":")
		if !strings.EqualFold(strings.TrimFunc(label, func(r rune) bool { return !unicode.IsLetter(r) }), title) {
			continue
		}
		if i > 1 && section.Level > 2 && d.isNested(i) { // it is about an option or a phase
			continue
		}
		own := source.Span{Start: section.Span.Start, End: len(d.Text)}
		if i+1 < len(d.Sections) {
			own.End = d.Sections[i+1].Span.Start
		}
		texts := []string{value}
		for _, paragraph := range d.Paragraphs {
			if own.Contains(paragraph.Start) {
				texts = append(texts, string(d.Text[paragraph.Start:paragraph.End]))
			}
		}
		text := strings.TrimSpace(strings.Join(texts, "\n\n"))
		if text == "" && own.End < len(d.Text) && d.Sections[i+1].Level > section.Level { // the value is set as a heading
			text = d.Sections[i+1].Title
		}
		return text, text != ""
	}
	return "", false
}

// isNested reports whether a section lies inside one other than the title or the first below that.
func (d *Index) isNested(index int) bool {
	return slices.ContainsFunc(d.Sections[2:index], func(outer Section) bool { return outer.Span.Contains(d.Sections[index].Span.Start) })
}

// HeaderCell returns the cell beside or below the one with the given name, in a table that opens the page or stands under
// a heading of that name. A longer table with such a column lists other things than the page.
// IsValue settles a first row of two cells, which may be two names or a name and its value.
func (d *Index) HeaderCell(name string, isValue func(string) bool) (string, bool) {
	headerEnd := d.HeaderEnd()
	isName := func(cell string) bool { return strings.EqualFold(strings.Trim(cell, "*_: "), name) }
	for i, paragraph := range d.Paragraphs {
		section := d.SectionAt(paragraph.Start)
		isUnderName := section != nil && isName(section.Title)
		if paragraph.Start >= headerEnd && i > 0 && !isUnderName {
			continue
		}
		rows := tableRows(string(d.Text[paragraph.Start:paragraph.End]))
		for at, row := range rows {
			switch column := slices.IndexFunc(row, isName); {
			case column < 0:
			case column == 0 && len(row) == 2 && isValue(row[1]):
				return row[1], true
			case at == 0 && len(rows) == 2 && column < len(rows[1]), at == 0 && isUnderName && len(rows) > 2:
				return columnOf(rows[1:], column), true
			case column == 0 && len(row) > 1 && (at > 0 || len(row) == 2):
				return row[1], true
			}
		}
	}
	return "", false
}

// tableRows splits the lines that have a bar into cells, and leaves out the rule under the first.
func tableRows(text string) (rows [][]string) {
	for line := range strings.Lines(text) {
		if strings.Contains(line, "|") && strings.Trim(line, "|-=:+ \t\r\n") != "" {
			cells := strings.Split(strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(line), "|"), "|"), "|")
			for i, cell := range cells {
				cells[i] = strings.TrimSpace(cell)
			}
			rows = append(rows, cells)
		}
	}
	return rows
}

func columnOf(rows [][]string, column int) string {
	var cells []string
	for _, row := range rows {
		if column < len(row) {
			cells = append(cells, row[column])
		}
	}
	return strings.Join(cells, "\n\n")
}
