package report

import "github.com/refcheck/ref-check/internal/mention"

// MentionCount says how many untagged mentions there are, if any.
func (p *Printer) MentionCount(tally mention.Tally) {
	if tally.Mentions > 0 {
		p.Line(Text(Count(tally.Mentions, "untagged mention") + " in " + Count(tally.Files, "file") + "; ref-check mentions lists them."))
	}
}

func mentionNote(count int) Part {
	if count == 0 {
		return Part{}
	}
	return Dim.In("  (" + Count(count, "mention") + ")")
}
