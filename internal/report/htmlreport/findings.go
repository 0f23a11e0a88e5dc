package htmlreport

import (
	"slices"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/refmap"
	"github.com/refcheck/ref-check/internal/report"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/inert"
)

// located is a place, what is attached there, and where its source is kept.
type located struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Where  string `json:"where"`
	Source [2]int `json:"source"`
}

func (s sources) locate(place source.Place, where string) located {
	index := s.indexOf(place)
	return located{inert.Line(place.File), place.Line, place.Column, inert.Line(where), [2]int{index / excerptsPerChunk, index % excerptsPerChunk}}
}

type findingEntry struct {
	located
	Rule     rule.ID       `json:"rule"`
	Severity rule.Severity `json:"severity"`
	Language string        `json:"language"`
	Message  string        `json:"message"`
	Detail   string        `json:"detail,omitempty"`
	Target   string        `json:"target,omitempty"`
	// Intended is the construct that the annotation was probably meant for.
	Intended *constructEntry `json:"intended,omitempty"`
	// Former is the construct that it was once on.
	Former string `json:"former,omitempty"`
	// Document and Section lead to the map.
	Document string `json:"document,omitempty"`
	Section  string `json:"section,omitempty"`
}

type constructEntry struct {
	Name string `json:"name"`
	Line int    `json:"line"`
}

func newConstructEntry(construct *attach.Construct) *constructEntry {
	if construct == nil {
		return nil
	}
	return &constructEntry{inert.Line(construct.String()), construct.Line}
}

type findingsChunk struct {
	// Findings are in order of severity, then place.
	Findings   []findingEntry `json:"findings"`
	Rules      []rule.Rule    `json:"rules"`
	Unreadable []string       `json:"unreadable"`
	Skipped    []string       `json:"skipped"`
}

func (r Report) findings(sources sources, documents []*refmap.Referent) findingsChunk {
	chunk := findingsChunk{Findings: make([]findingEntry, len(r.Result.Findings)), Rules: rule.All()}
	atPlace := map[source.Place][]*findingEntry{}
	for i, found := range r.Result.Findings {
		chunk.Findings[i] = findingEntry{
			located: sources.locate(found.Place, report.Where(found.Attachment, found.Construct)),
			Rule:    found.Rule, Severity: found.Severity, Language: sources[sources.indexOf(found.Place)].language,
			Message: inert.Line(found.Message), Detail: inert.Line(found.AnchorList()), Target: inert.Line(found.Cited()),
			Intended: newConstructEntry(found.Intended),
		}
		if found.Former != nil {
			chunk.Findings[i].Former = inert.Line(found.Former.String())
		}
		atPlace[found.Place] = append(atPlace[found.Place], &chunk.Findings[i])
	}
	for _, document := range documents {
		for _, section := range document.Sections {
			for _, reference := range section.References {
				// A reference is under each document that it may mean.
				if reference.Path != document.Path {
					continue
				}
				for _, entry := range atPlace[reference.Place] {
					entry.Document, entry.Section = keyOf(document), inert.Line(section.Anchor)
				}
			}
		}
	}
	slices.SortStableFunc(chunk.Findings, func(a, b findingEntry) int { return int(b.Severity - a.Severity) })
	for _, failure := range r.Result.Unreadable {
		chunk.Unreadable = append(chunk.Unreadable, inert.Line(failure.Error()))
	}
	for _, folder := range r.Result.Skipped {
		chunk.Skipped = append(chunk.Skipped, inert.Line(folder))
	}
	return chunk
}
