package rename

import (
	"cmp"
	"path"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/mention"
	"github.com/refcheck/ref-check/internal/source"
)

func (s *speller) respellMention(m *mention.Mention) error {
	named := cmp.Or(m.Named, m.Path)
	to, err := s.wanted(&m.Reference, named)
	// In running text, a path that leads nowhere may be anything.
	isUnknown := m.Path == "" && !m.IsAddress && !strings.HasPrefix(m.Target.Name, "../") && (s.redirect == nil || to.path == named)
	if err != nil || to.path == "" || isUnknown {
		return err
	}
	target, ok := s.mentionTarget(m, to)
	if target == m.Target && to.anchor == m.Anchor && ok {
		return nil
	}
	reason := s.whyLeft(m)
	if reason == "" && !ok {
		reason = unwritable
	}
	if reason != "" {
		s.leave(&m.Reference, reason)
		return nil
	}
	file, err := s.open(s.Path, s.Text.Text)
	if err != nil {
		return err
	}
	destination := s.destination(annotation.Target{Kind: annotation.Path, Name: edit.DottedPath(path.Dir(s.name), to.path)}, to)
	destination.Target = target
	s.edits = append(s.edits, m.Respell(file, destination)...)
	for _, words := range m.LinkTexts {
		s.edits = append(s.edits, s.linkTextEdits(m, words, to)...)
	}
	return nil
}

// mentionTarget reports false if a number can no longer name the document, and a path will not do in its place.
func (s *speller) mentionTarget(m *mention.Mention, to place) (annotation.Target, bool) {
	if m.Target.Kind == annotation.Path {
		return m.PathTo(to.path, s.name), true
	}
	if s.resolve(m.Target, to.anchor).Path == to.path {
		return m.Target, true
	}
	if document := s.project.DocumentAt(to.path); document != nil && s.project.MayMean(document, path.Dir(s.name)) {
		return document.Target, document.Target.Series == m.Target.Series || m.NamesSeries(s.File)
	}
	target := annotation.Target{Kind: annotation.Path, Name: source.Relative(s.project.Root, to.path)}
	return target, s.redirect != nil && m.NamesSeries(s.File) && s.Line(m.Span.Start) == s.Line(m.Span.End)
}

// whyLeft is empty for a mention that may be edited.
func (s *speller) whyLeft(m *mention.Mention) string {
	if s.IsGenerated() {
		return inGenerated
	}
	switch s.SettingAt(m.Span.Start) {
	case mention.Sample:
		return inSample
	case mention.String:
		return inString
	case mention.Code:
		if s.ownEditAt(m.Span.Start) { // a path in the configuration
			return ""
		}
		return inCode
	case mention.Prose:
	}
	if m.Doubt == "" && s.isAmbiguous(&m.Reference) && !m.IsLinkText && !s.ownEditAt(m.TargetSpan.End-1) {
		return isAmbiguous
	}
	return string(m.Doubt)
}

func (s *speller) ownEditAt(offset int) bool { return edit.Removes(s.own[s.Path], offset) }

// linkTextEdits keeps a link's text in step where it repeats the heading, as in a table of contents, or starts with the document's number.
func (s *speller) linkTextEdits(m *mention.Mention, words source.Span, to place) []source.Edit {
	if !s.isInlineLink(words) {
		return nil
	}
	if heading := s.heading; heading != nil && heading.file == s.Path && m.Path == s.Path && m.Section != nil && m.Section.Span.Start == heading.start {
		if text := string(s.Text.Text[words.Start:words.End]); text == heading.before || text == heading.title {
			return []source.Edit{{Span: words, Text: heading.after}}
		}
	}
	file := s.workspace.RealName(m.Named)
	was, now := s.Project().DocumentAt(file), s.after.documentAt(s.moves.after(file))
	if s.redirect != nil {
		now = s.after.documentAt(to.path)
	}
	if was == nil || now == nil || now.Target == was.Target {
		return nil
	}
	return numberEdit(s.Text.Text, words, was.Target, now.Target)
}

// isInlineLink is false where a link's text may be its definition's label.
func (s *speller) isInlineLink(words source.Span) bool {
	return strings.HasPrefix(string(s.Text.Text[words.End:min(len(s.Text.Text), words.End+2)]), "](")
}
