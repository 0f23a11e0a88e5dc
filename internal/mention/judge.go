package mention

import (
	"bytes"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/history/lineage"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/resolve"
)

// judge leaves a mention not found only where that is certain. Its author promised nothing, so all else is unchecked.
func (t *Text) judge(m *Mention, tracer *lineage.Tracer) {
	switch {
	case m.Doubt == Foreign:
		m.Resolution = resolve.Resolution{Status: resolve.Unchecked}
	case m.Status != resolve.NotFound:
	case m.Doubt != "" || m.Ignored:
		m.Status = resolve.Unchecked
	case m.Path != "" && !t.lacksSection(m), m.Path == "" && !t.onceExisted(m, tracer):
		m.Status = resolve.Unchecked
	case m.qualifier.word != "" && !m.qualifier.opens && (m.Page == nil || tracer.LostAnchor(m.Page, m.Anchor) == nil):
		// As in "server ADR-6#limits", the word before it may be another repository's name.
		m.Status = resolve.Unchecked
	}
}

// placeholders stand for any anchor in a sentence about anchors.
var placeholders = []string{"anchor", "section", "section-name", "section-anchor", "heading", "slug", "fragment", "x"}

// lacksSection reports whether an anchor that its document does not define was surely meant as one.
func (t *Text) lacksSection(m *Mention) bool {
	if _, _, isLine := annotation.Lines(m.Anchor); isLine || m.Page == nil {
		return false
	}
	if m.IsAddress {
		return true
	}
	anchor := markdown.Fold(m.Anchor)
	number, _, _ := strings.Cut(anchor, ".")
	switch {
	case strings.Trim(number, digits) == "":
		return m.AnchorForm == annotation.SectionNumber && lacksNumber(m.Page, number)
	case m.AnchorForm != annotation.Fragment:
		// Words after "§" may name a label or a topic as well as a heading.
		written := strings.ToLower(string(t.Text[m.AnchorSpan.Start:m.AnchorSpan.End]))
		word := strings.TrimSuffix(written, strings.TrimLeftFunc(written, isWordRune))
		const shortestWord = 4
		return len(word) >= shortestWord && !bytes.Contains(bytes.ToLower(m.Page.Text), []byte(word[:max(shortestWord, len(word)-len("ing"))]))
	}
	isWrapped := strings.TrimSpace(t.restOfLine(m.Span.End)) == "" &&
		slices.ContainsFunc(m.Page.Anchors, func(each markdown.Anchor) bool { return strings.HasPrefix(each.Name, anchor) })
	return m.AnchorClause.Start == m.AnchorSpan.Start-len("#") && !isWrapped && !slices.Contains(placeholders, anchor)
}

// lacksNumber reports whether a page numbers its sections, and has no heading, item or count of sections that reaches number.
func lacksNumber(page *corpus.Page, number string) bool {
	isNumbered := slices.ContainsFunc(page.Anchors, func(each markdown.Anchor) bool {
		return each.Form == markdown.Number && each.Offset > page.Sections[0].Span.Start
	})
	hasPart := slices.ContainsFunc(page.Anchors, func(each markdown.Anchor) bool { return strings.HasPrefix(each.Name+".", number+".") })
	ordinal, _ := strconv.Atoi(number)
	return isNumbered && !hasPart && ordinal >= len(page.Sections) && !bytes.Contains(page.Text, []byte("\n"+number+". "))
}

// onceExisted asks history about a missing document. It settles where the path was written from.
func (t *Text) onceExisted(m *Mention, tracer *lineage.Tracer) bool {
	in, workspace := t.Project(), t.finder.workspace
	if m.Target.Kind == annotation.Numbered {
		return len(tracer.FormerClaimants(in.Series(m.Target.Series), m.Target.Name, path.Dir(t.Path))) > 0
	}
	written := decodedPath(m.Target.Name)
	styles := []edit.PathStyle{m.Style}
	if !m.IsAddress {
		styles = append(styles, t.stylesOf(written)...)
	}
	for _, style := range styles {
		name := path.Join(style.Base, written)
		move, existed := tracer.Moved(name)
		if !existed {
			continue
		}
		// A name alone still finds a file that kept it, and what git now ignores is written at run time.
		if workspace.IsIgnored(name) || !m.IsAddress && path.Base(move.To) == written {
			return false
		}
		m.Style, m.Named = style, name
		return true
	}
	if !m.IsAddress && !m.Target.IsRelative() || !m.Style.Own {
		return false
	}
	// The path may have been right before its own file moved.
	return slices.ContainsFunc(tracer.FormerNames(t.Path), func(former string) bool {
		name := path.Join(path.Dir(former), written)
		_, existed := tracer.Moved(name)
		return filepath.IsLocal(name) && (existed || workspace.Has(name))
	})
}
