package report

import (
	"fmt"

	"github.com/refcheck/ref-check/internal/cite/introduction"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/config"
)

// introduction tells a project with no references what it has, and what to do next.
func (p *Printer) introduction(found *introduction.Introduction) [][]Segment {
	const shown = 8
	lines := [][]Segment{nil, {Text("Documents that can be cited:")}}
	if len(found.Folders) == 0 {
		lines[1] = []Segment{Text("No ADRs, RFCs or LLPs were found. Name their folder under series: in " + config.FileName + ", or cite any file by its path.")}
	}
	for _, folder := range found.Folders[:min(len(found.Folders), shown)] {
		line := []Segment{Text("  " + Count(folder.Documents, folder.Series) + " in "), Cyan.In(p.Path(folder.Path))}
		if folder.Retired > 0 {
			line = append(line, Text(fmt.Sprintf(", %s of them retired", Number(folder.Retired))))
		}
		lines = append(lines, line)
	}
	if more := len(found.Folders) - shown; more > 0 {
		lines = append(lines, []Segment{Text("  and those of " + Count(more, "more folder"))})
	}
	if found.Target != "" {
		lines = append(lines,
			[]Segment{Text("To link code to its design, write a comment such as this above it:")},
			[]Segment{Text("  "), Bold.In(annotation.Tag + " " + found.Target + prefixed(": ", found.Title))},
			[]Segment{Text("Run "), Bold.In("ref-check impact " + found.Document), Text(" to see the sections that can be cited.")})
	}
	return append(lines, []Segment{Text("Run "), Bold.In("ref-check mentions"), Text(" to check what comments and Markdown already mention.")})
}
