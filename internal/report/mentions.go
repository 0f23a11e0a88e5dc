package report

import "github.com/refcheck/ref-check/internal/check"

// MentionCount says how many untagged mentions there are, if any.
func (p *Printer) MentionCount(mentions []check.Reference) {
	files := map[string]bool{}
	for i := range mentions {
		files[mentions[i].Place.File] = true
	}
	if len(mentions) > 0 {
		p.Line(Text(Count(len(mentions), "untagged mention") + " in " + Count(len(files), "file") + "; ref-check mentions lists them."))
	}
}

func mentionNote(count int) Part {
	if count == 0 {
		return Part{}
	}
	return Dim.In("  (" + Count(count, "mention") + ")")
}
