package report

import "strings"

// Patch writes a patch as it is for a program, and inert and in colour for a terminal.
func (p *Printer) Patch(patch string) {
	if !p.terminal {
		_, _ = p.out.WriteString(patch)
		return
	}
	for line := range strings.Lines(patch) {
		p.Line(DiffStyle(line).In(strings.TrimRight(line, "\r\n")))
	}
}

// DiffStyle returns the style of a line of a patch.
func DiffStyle(line string) TextStyle {
	switch {
	case strings.HasPrefix(line, "+"):
		return Green
	case strings.HasPrefix(line, "-"):
		return Red
	}
	return Dim
}
