package corpus

import (
	"path"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
)

// The status words that the rules act on.
const (
	Active     = "active"
	Accepted   = "accepted"
	Superseded = "superseded"
	Tombstoned = "tombstoned"
)

// Status is where a document stands.
type Status struct {
	// Word is the one that retires the document or else the status's first, in lower case. It is empty if there is no status.
	Word string
	// successorLines are those that may name what replaced the document.
	successorLines []string
}

// Retired reports whether the document is not in force and will not be.
func (s Status) Retired() bool { return isRetiring(s.Word) || isRetiringAlone(s.Word) }

// IsSettled reports whether the status says that the document has come into force.
func (s Status) IsSettled() bool {
	return s.Word == Accepted || s.Word == Active || s.Word == "approved" || s.Word == "implemented"
}

// isRetiring reports whether a word retires a document whose status starts with it.
func isRetiring(word string) bool {
	switch word {
	case Superseded, Tombstoned, "rejected", "declined", "deprecated", "abandoned", "withdrawn", "obsolete":
		return true
	}
	return false
}

// isRetiringAlone reports whether a word does so only with no object: "Reverted", but not "Reverted the old default".
func isRetiringAlone(word string) bool {
	switch word {
	case "reverted", "retired", "cancelled", "canceled", "dropped", "revoked", "rescinded", "discarded", "outdated":
		return true
	}
	return false
}

// @ref LLP 0003#status [implements]: only what is said of the whole document retires it
func (p *Page) readStatus() Status {
	status := parseStatus(p.statusText())
	if status.Word == "" {
		status = p.announcedStatus()
	}
	folders := strings.Split(path.Dir(p.Path), "/")
	folder := strings.ToLower(folders[len(folders)-1])
	switch {
	case slices.Contains(folders, "tombstones"):
		status.Word = Tombstoned
	case status.Word == "" && isRetiring(folder):
		status.Word = folder
	}
	if status.Retired() {
		for _, name := range []string{"Superseded-by", "Superseded by", "superseded_by", "Replaced by"} {
			if successor, ok := p.Field(name); ok {
				status.successorLines = append(status.successorLines, successor)
			}
			if successor, ok := p.HeaderCell(name, func(string) bool { return false }); ok {
				status.successorLines = append(status.successorLines, successor)
			}
		}
	}
	return status
}

// statusText takes the first of the places where a status is kept.
func (p *Page) statusText() string {
	if field, _ := p.FieldBefore("Status", p.HeaderEnd()); field != "" {
		return field
	}
	if cell, ok := p.HeaderCell("Status", startsWithStatus); ok {
		return cell
	}
	if text, ok := p.TextUnder("Status"); ok {
		return text
	}
	end := len(p.Text)
	if len(p.Sections) > 2 {
		end = p.Sections[2].Span.Start
	}
	if field, _ := p.FieldBefore("Status", end); field != "" {
		return field
	}
	// Further down, "Rejected" is said of an option.
	field, _ := p.Field("Status")
	if status := parseStatus(field); status.Retired() && status.Word != Superseded && status.Word != Tombstoned {
		return ""
	}
	return field
}

func startsWithStatus(text string) bool {
	status := parseStatus(text)
	return status.Retired() || status.IsSettled() || status.Word == "proposed" || status.Word == "draft"
}

// announcedStatus reads a page with no status, which may say in its title or first words that it is retired.
func (p *Page) announcedStatus() Status {
	title := p.Title()
	var notices []string
	if at := strings.LastIndexAny(title, "[("); at >= 0 {
		notice, _, _ := strings.Cut(strings.ReplaceAll(title[at+1:], "]", ")"), ")")
		notices = append(notices, notice)
	}
	if len(p.Paragraphs) > 0 && p.Paragraphs[0].Start < p.HeaderEnd() {
		notices = append(notices, string(p.Text[p.Paragraphs[0].Start:p.Paragraphs[0].End]))
	}
	for _, notice := range notices {
		for _, sentence := range sentencesOf(notice) {
			if status, retired := retirementIn(sentence, false); retired {
				return status
			}
		}
	}
	return Status{}
}

// Successor is what a status names as the document's replacement. It has a number, a link or both.
type Successor struct {
	Target annotation.Target
	// Link is relative to the retired document's folder.
	Link string
}

// Successor returns the document that replaced a retired one of the given series.
func (s Status) Successor(grammar *annotation.Grammar, series string) (Successor, bool) {
	for _, line := range s.successorLines {
		var successor Successor
		label := line
		if link := statusSyntax().link.FindStringSubmatchIndex(line); link != nil {
			// A number before the link is the successor, and one in the link's title may not be.
			if _, numbered := grammar.FindNumbered(line[:link[0]]); !numbered {
				successor.Link, _, _ = strings.Cut(line[link[2]:link[3]], "#")
			}
			label = line[:link[1]]
		}
		successor.Target, _ = grammar.FindNumbered(label)
		if successor.Target.Kind == 0 {
			name := successor.Link
			if name == "" {
				name = statusSyntax().bareNumber.FindString(line) + ".md"
			}
			if document, ok := Claim(series, ".", BaseName(strings.TrimSuffix(name, path.Ext(name))+".md")); ok {
				successor.Target = document.Target
			}
		}
		if successor.Target.Kind != 0 || IsPage(successor.Link) {
			return successor, true
		}
	}
	return Successor{}, false
}

// Supersedes reports whether the page says that it replaces a document.
func (p *Page) Supersedes(grammar *annotation.Grammar, target annotation.Target) bool {
	field, _ := p.Field("Supersedes")
	lines := []string{field}
	for _, match := range statusSyntax().supersedes.FindAllStringSubmatch(p.statusText(), -1) {
		lines = append(lines, match[1])
	}
	return slices.ContainsFunc(strings.Split(strings.Join(lines, ","), ","), func(line string) bool {
		replaced, _ := Status{successorLines: []string{line}}.Successor(grammar, target.Series)
		return replaced.Target == target
	})
}
