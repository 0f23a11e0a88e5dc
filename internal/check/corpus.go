package check

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
)

// checkCorpora applies the rules about documents, once to each series that the result's projects can cite.
func (c *Checker) checkCorpora(result *Result) {
	done := map[*corpus.Series]bool{}
	configured := map[project.SeriesFolder]bool{}
	for _, in := range result.Projects {
		for _, folder := range in.Configured {
			if !configured[folder] {
				configured[folder] = true
				c.checkFolder(in, folder, result)
			}
		}
		// A series that takes a search has no faults of its own under the default rules.
		searches := c.Wants(in, rule.MissingParent) || c.Wants(in, rule.OverlayLink)
		for _, name := range in.SeriesNames() {
			if in.Searches(name) && !searches {
				continue
			}
			if series := in.Series(name); !done[series] {
				done[series] = true
				(&seriesCheck{c, in, series, result}).check()
			}
		}
	}
}

// checkFolder reports a configured folder that is not there, whose documents would otherwise go unchecked in silence.
func (c *Checker) checkFolder(in *project.Project, folder project.SeriesFolder, result *Result) {
	presence, err := c.workspace.Lookup(folder.Path)
	if err != nil || presence == repo.Folder || presence == repo.Outside {
		return
	}
	if c.workspace.NotCheckedOut(folder.Path) || len(c.workspace.SparseUnder(folder.Path)) > 0 {
		return
	}
	message := fmt.Sprintf("the %s series is configured to be in %s, but there is no such folder", folder.Series, folder.Path)
	c.add(in, result, &Finding{Rule: rule.MissingSeriesFolder, Place: source.FileStart(folder.ConfigFile), Message: message})
}

type seriesCheck struct {
	*Checker
	project *project.Project
	series  *corpus.Series
	result  *Result
}

func (s *seriesCheck) report(id rule.ID, name, message string) {
	s.add(s.project, s.result, &Finding{Rule: id, Place: source.FileStart(name), Message: message})
}

// page returns nil for a document that cannot be read.
func (s *seriesCheck) page(document *corpus.Document) *corpus.Page {
	page, err := s.workspace.Library.Page(document.Path)
	if err != nil {
		s.result.Unreadable = append(s.result.Unreadable, err)
	}
	return page
}

func (s *seriesCheck) check() {
	if s.series.Err != nil {
		s.result.Unreadable = append(s.result.Unreadable, s.series.Err)
	}
	// The header and its conventions are LLP's own.
	isLLP := s.series.Name == project.LLP
	readsPages := isLLP && (s.Wants(s.project, rule.DocumentHeader) || s.Wants(s.project, rule.InferredClaim))
	for _, document := range s.series.Documents {
		if rivals := s.series.Rivals(document); rivals != nil {
			// The message lists paths, which may move.
			s.add(s.project, s.result, &Finding{Rule: rule.DuplicateNumber, Place: source.FileStart(document.Path), Message: resolve.DuplicateMessage(rivals), Subject: document.Target.String()})
		}
		if parent := strings.TrimSuffix(document.Target.Name, path.Ext(document.Target.Name)); s.series.Claimants(parent) == nil {
			s.report(rule.MissingParent, document.Path, fmt.Sprintf("%s has no parent %s", document.Name(), s.series.Spell(annotation.Target{Kind: annotation.Numbered, Series: s.series.Name, Name: parent})))
		}
		if readsPages {
			if page := s.page(document); page != nil {
				s.checkHeader(document, page)
				s.checkInferred(page)
			}
		}
	}
	if s.Wants(s.project, rule.OverlayLink) {
		s.checkOverlays()
	}
}

func (s *seriesCheck) checkHeader(document *corpus.Document, page *corpus.Page) {
	var missing []string
	for _, name := range []string{"Type", "Status", "Systems", "Author", "Date"} {
		if field, _ := page.Field(name); field == "" {
			missing = append(missing, name)
		}
	}
	if len(missing) > 0 {
		s.report(rule.DocumentHeader, document.Path, "the header has no "+strings.Join(missing, ", "))
	}
	field, _ := page.Field("Type")
	if words := strings.Fields(field); len(words) > 0 && document.Type != "" && !strings.EqualFold(words[0], document.Type) {
		s.report(rule.DocumentHeader, document.Path, fmt.Sprintf("the type is %q in the header but %q in the file name", field, document.Type))
	}
}

func (s *seriesCheck) checkInferred(page *corpus.Page) {
	const tag = "[inferred]"
	status := page.Status().Word
	if status != corpus.Accepted && status != corpus.Active {
		return
	}
	file := &source.File{Path: page.Path, Text: page.Text}
	for _, paragraph := range page.Paragraphs {
		offset := paragraph.Start
		// Every second piece is a code span, which shows the tag rather than uses it.
		for i, piece := range bytes.Split(page.Text[paragraph.Start:paragraph.End], []byte("`")) {
			for from := 0; i%2 == 0 && bytes.Contains(piece[from:], []byte(tag)); {
				from += bytes.Index(piece[from:], []byte(tag)) + len(tag)
				place := source.PlaceOf(file, source.Span{Start: offset + from - len(tag), End: offset + from})
				s.add(s.project, s.result, &Finding{Rule: rule.InferredClaim, Place: place, Message: "a claim is still marked " + tag + " although the document is " + status})
			}
			offset += len(piece) + 1
		}
	}
}

func (s *seriesCheck) checkOverlays() {
	for _, folder := range s.series.Folders {
		for _, overlay := range corpus.Overlays {
			dir := path.Join(folder, overlay)
			entries, err := s.workspace.Entries(dir)
			if err != nil && !repo.IsAbsent(err) {
				s.result.Unreadable = append(s.result.Unreadable, repo.Unreadable(dir, err))
			}
			for _, entry := range entries {
				if name := path.Join(dir, entry.Name()); !strings.HasPrefix(entry.Name(), ".") {
					if problem := s.overlayProblem(name, entry, overlay == corpus.Foundation); problem != "" {
						s.report(rule.OverlayLink, name, problem)
					}
				}
			}
		}
	}
}

func (s *seriesCheck) overlayProblem(name string, entry fs.DirEntry, mustBeActive bool) string {
	link, err := s.workspace.Storage.Readlink(name)
	if err != nil && entry.Type().IsRegular() {
		// Where links cannot be made, git checks one out as a file that holds its target.
		if text, _ := s.workspace.Library.Text(name); source.KindOf(string(bytes.TrimSpace(text))) == source.Markdown {
			link = string(bytes.TrimSpace(text))
		}
	}
	link = strings.ReplaceAll(link, `\`, "/")
	if link == "" || strings.Contains(link, "\n") || path.IsAbs(link) {
		return "this is not a relative link"
	}
	document := s.series.At(path.Join(path.Dir(name), link))
	if document == nil {
		return fmt.Sprintf("this links to %s, which is not a document of the series", link)
	}
	switch page := s.page(document); {
	case page == nil:
	case page.Status().Word == corpus.Tombstoned:
		return fmt.Sprintf("this links to %s, which is tombstoned", document.Target)
	case mustBeActive && page.Status().Word != corpus.Active:
		return fmt.Sprintf("this links to %s, which is not Active", document.Target)
	}
	return ""
}
