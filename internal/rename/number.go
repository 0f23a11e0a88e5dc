package rename

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/pattern"
)

const digits = "0123456789"

// renumber moves a document, with its sub-documents and the folders that bear its number.
func (r *Renamer) renumber(in *project.Project, document *corpus.Document, to annotation.Target) (*Plan, error) {
	series, old := in.Series(to.Series), document.Target.Name
	if to.Name == old {
		return nil, fmt.Errorf("%s already has that number", document.Path)
	}
	// Nothing shows which of two claimants a sub-document or a folder belongs to.
	isOnlyClaimant := len(series.Meant(old, document.Folder())) == 1
	for _, each := range series.Documents {
		if each != document && (!isOnlyClaimant || each.Owner != document.Owner || !strings.HasPrefix(each.Target.Name, old+".")) {
			continue
		}
		number := to.Name + strings.TrimPrefix(each.Target.Name, old)
		taken := slices.DeleteFunc(slices.Clone(series.Claimants(number)), func(other *corpus.Document) bool { return other.Owner != each.Owner })
		if len(taken) > 0 {
			return nil, fmt.Errorf("%s is taken by %s", taken[0].Name(), pathsOf(taken, " and "))
		}
		if !r.renumberPath(series, each.Path, old, to.Name) {
			return nil, fmt.Errorf("the name of %s does not hold its number; name the path that it should have", each.Path)
		}
	}
	if isOnlyClaimant {
		if err := r.renumberCompanions(series, document, to); err != nil {
			return nil, err
		}
	}
	return r.planMoves()
}

// renumberCompanions moves the annexes and translations, which bear a document's number without claiming it.
func (r *Renamer) renumberCompanions(series *corpus.Series, document *corpus.Document, to annotation.Target) error {
	all, err := r.listFiles()
	for _, name := range all {
		companion, ok := series.Claim(name)
		if !ok || companion.Target != document.Target || companion.Owner != document.Owner || series.At(name) != nil || r.workspace.RealName(name) != name {
			continue
		}
		if r.renumberPath(series, name, document.Target.Name, to.Name) {
			err = cmp.Or(err, r.renumberTitle(name, document.Target, to))
		}
	}
	return err
}

// renumberPath moves each file or folder on the way to name that bears the number, and reports whether there was one.
func (r *Renamer) renumberPath(series *corpus.Series, name, old, number string) bool {
	from, to := "", ""
	for part := range strings.SplitSeq(name, "/") {
		inSeries := slices.ContainsFunc(series.Folders, func(folder string) bool { return repo.Within(folder, path.Clean(from)) })
		from = path.Join(from, part)
		if span, text, ok := renumbered(part, series.Name, old, number); ok && inSeries {
			to = path.Join(to, part[:span.Start]+text+part[span.End:])
			r.moves[from] = to
		} else {
			to = path.Join(to, part)
		}
	}
	return from != to
}

var leadingNumber = pattern.Lazy("^[\\s*_`\\[]*(?:([A-Za-z]+)[-_ :#]*)?(\\d+(?:\\.\\d+)*)")

// renumbered finds the number old at the start of a name or a title, after any series, and returns number with the same padding.
func renumbered(text, series, old, number string) (span source.Span, padded string, ok bool) {
	match := leadingNumber().FindStringSubmatchIndex(text)
	if match == nil || match[2] >= 0 && !strings.EqualFold(text[match[2]:match[3]], series) {
		return span, "", false
	}
	parts, count := strings.Split(text[match[4]:match[5]], "."), strings.Count(old, ".")+1
	written := strings.Join(parts[:min(count, len(parts))], ".")
	span = source.Span{Start: match[4], End: match[4] + len(written)}
	isPadded := parts[0][0] == '0' || len(parts[0]) >= 3 && path.Ext(text) != "" && !strings.Contains(text, " ")
	padded = strings.TrimLeft(number, "0")
	whole, _, _ := strings.Cut(padded, ".")
	width := 1
	if isPadded {
		width = len(parts[0])
	}
	return span, strings.Repeat("0", max(0, width-len(whole))) + padded, annotation.NormalNumber(written) == old
}

// retitle changes the number in the title of each document to which a move gives another.
func (r *Renamer) retitle(after *future, moved string) error {
	in, err := r.workspace.ProjectOf(moved)
	if err != nil {
		return err
	}
	was, now := in.DocumentAt(moved), after.documentAt(r.moves.after(moved))
	if now == nil || was != nil && was.Target == now.Target {
		return nil
	}
	taken := in.Series(now.Target.Series).Claimants(now.Target.Name)
	staying := slices.DeleteFunc(slices.Clone(taken), func(other *corpus.Document) bool { return r.moves.after(other.Path) != other.Path })
	if len(staying) > 0 && after.isShared(now) {
		return fmt.Errorf("%s is taken by %s", now.Name(), pathsOf(staying, " and "))
	}
	if was == nil {
		return nil
	}
	return r.renumberTitle(moved, was.Target, now.Target)
}

func (r *Renamer) renumberTitle(name string, was, now annotation.Target) error {
	page, err := r.workspace.Library.Page(name)
	if err != nil || r.workspace.RealName(name) != name {
		return err
	}
	var titles []source.Span
	if len(page.Sections) > 0 {
		titles = append(titles, HeadingWords(page.Text, &page.Sections[0]))
	}
	for _, match := range numberField().FindAllSubmatchIndex(page.Text[:page.FrontMatter.End], -1) {
		titles = append(titles, source.Span{Start: match[2], End: match[3]})
	}
	var edits []source.Edit
	for _, title := range titles {
		edits = append(edits, numberEdit(page.Text, title, was, now)...)
	}
	return r.change(name, page.Text, edits...)
}

// numberField matches the fields of front matter that may start with a document's number.
var numberField = pattern.Lazy(`(?mi)^(?:title|id|number|sidebar_label|adr|rfc|llp) *[:=] *["']?(.+)$`)

// numberEdit renumbers a title that starts with a document's number, and does nothing to another.
func numberEdit(text []byte, title source.Span, was, now annotation.Target) []source.Edit {
	words := string(text[title.Start:title.End])
	span, number, ok := renumbered(words+" ", was.Series, was.Name, now.Name)
	if written, _ := corpus.SplitTitle(words[span.Start:], was.Series); !ok || written == "" || was.Series != now.Series {
		return nil
	}
	return []source.Edit{{Span: source.Span{Start: title.Start + span.Start, End: title.Start + span.End}, Text: number}}
}
