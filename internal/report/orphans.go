package report

import (
	"fmt"
	"strings"

	"github.com/refcheck/ref-check/internal/finding"
	"github.com/refcheck/ref-check/internal/source"
)

// Excerpt is a few lines of a file.
type Excerpt struct {
	// Line is the number of the first.
	Line  int      `json:"line"`
	Lines []string `json:"lines"`
}

// NewExcerpt returns lines first to last, each cut to a width that a person can read.
func NewExcerpt(file *source.File, first, last int) Excerpt {
	const width = 160
	first = max(first, 1)
	return Excerpt{first, file.Lines(first, last, width)}
}

// Orphan is an orphaned finding and the source around it.
type Orphan struct {
	finding.Finding
	Source Excerpt `json:"source"`
}

// NewOrphan shows the line above an orphan, and enough below it to see the gap and what follows.
func NewOrphan(found finding.Finding, file *source.File) Orphan {
	const below, most = 3, 10
	last := found.EndLine + below
	if found.Intended != nil && found.Intended.Line < found.Line+most {
		last = found.Intended.Line
	}
	return Orphan{found, NewExcerpt(file, found.Line-1, min(last, found.Line+most))}
}

// Orphans writes orphans grouped by file and by the construct around them.
func (p *Printer) Orphans(orphans []Orphan) {
	byFile := GroupBy(pointers(orphans), func(o *Orphan) string { return o.File })
	for _, inFile := range byFile {
		p.Line(Bold.In(p.Path(inFile[0].File)))
		for _, inScope := range GroupBy(inFile, scopeOf) {
			p.Line(Text("  " + scopeOf(inScope[0])))
			for _, orphan := range inScope {
				p.orphan(orphan)
			}
		}
	}
	if len(orphans) == 0 {
		p.Line(Text("No orphans."))
	} else {
		p.Line(Text(Count(len(orphans), "orphan") + " in " + Count(len(byFile), "file") + "."))
	}
}

func scopeOf(orphan *Orphan) string {
	if orphan.Construct == nil {
		return "at the top level"
	}
	return "in " + orphan.Construct.String()
}

func (p *Printer) orphan(orphan *Orphan) {
	p.Line(Text("    "), Cyan.In(p.Place(orphan.Place)), Text("  "+orphan.Cited()+": "), Yellow.In(orphan.Cause.Explain()))
	for i, text := range orphan.Source.Lines {
		number, mark, style := orphan.Source.Line+i, " ", Dim
		if number >= orphan.Line && number <= orphan.EndLine {
			mark, style = ">", Plain
		}
		p.Line(style.In(strings.TrimRight(fmt.Sprintf("    %s %5d | %s", mark, number, text), " ")))
	}
	if orphan.Intended != nil {
		p.Line(Text("      probably meant for "), Bold.In(orphan.Intended.String()), Text(fmt.Sprintf(", on line %d", orphan.Intended.Line)))
	}
	p.Line()
}
