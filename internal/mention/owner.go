package mention

import (
	"encoding/json/v2"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/text/pattern"
)

// readLinkTexts lets a link's address say what the mentions in its text mean.
func (t *Text) readLinkTexts() {
	for _, link := range t.links.All {
		address := string(t.Text[link.Address.Start:link.Address.End])
		addressed := t.within(link.Address)
		inText := t.within(link.Text)
		for i := range inText {
			switch m := &inText[i]; {
			case m.IsAddress:
			case strings.Contains(address, "://"):
				if m.Target.Kind == annotation.Path || !leadsToOurs(address, m) {
					m.Doubt = Foreign
				}
			case len(addressed) > 0:
				t.readAsLinkText(m, &addressed[0])
			}
		}
	}
}

func (t *Text) readAsLinkText(m, address *Mention) {
	if m.Target.Kind == annotation.Numbered {
		m.IsLinkText = m.Path != "" && m.Path == address.Path
		return
	}
	if base, ok := strings.CutSuffix("/"+address.Named, "/"+m.Target.Name); ok && m.Named != address.Named {
		m.Style, m.Named = edit.PathStyle{Base: path.Clean("./" + base), Bare: !strings.Contains(m.Target.Name, "/")}, address.Named
		t.follow(m)
	}
	if m.Named == address.Named {
		m.IsLinkText, m.Doubt = true, ""
	}
}

// leadsToOurs reports whether a URL is that of the very document that a mention resolves to.
func leadsToOurs(address string, m *Mention) bool {
	if m.Path == "" {
		return false
	}
	name := corpus.BaseName(m.Path)
	stem := strings.TrimSuffix(name, path.Ext(name))
	if !strings.ContainsFunc(corpus.Slug(stem), unicode.IsLetter) { // every repository has an adr-001.md
		return strings.Contains(address, m.Path)
	}
	return strings.Contains(address, stem)
}

// weighOwners doubts each mention whose own surroundings give its document to someone else.
func (t *Text) weighOwners() {
	for i := range t.Mentions {
		m := &t.Mentions[i]
		if m.IsAddress || m.IsLinkText {
			continue
		}
		m.qualifier = t.qualifierOf(m)
		if i > 0 && m.Target.Kind == annotation.Numbered && !m.NamesSeries(t.File) {
			m.qualifier, m.Doubt = t.Mentions[i-1].qualifier, t.Mentions[i-1].Doubt
		}
		if m.qualifier.isName || t.isOwnerNamedAfter(m) || t.hasForeignURL(m) {
			m.Doubt = Foreign
		}
		t.finder.qualifiers.count(m)
	}
}

var ownerAfter = pattern.Lazy("^[]`*_)]* (?:of (?:the )?([A-Z][\\w-]+)|(?:of|in|from) (?:the )?`?([\\w./-]+)`? (?:repo|repository|project)\\b|\\(?(?:in )?(upstream)\\b)")

// isOwnerNamedAfter reads "ADR-1 of the SDK" and "docs/a.md in the sdk repository".
func (t *Text) isOwnerNamedAfter(m *Mention) bool {
	rest := t.restOfLine(m.Span.End)
	if word, _, _ := strings.Cut(strings.TrimLeft(rest, "]`*_)( "), " "); word != "of" && word != "in" && word != "from" && !strings.HasPrefix(word, "upstream") {
		return false
	}
	match := ownerAfter().FindStringSubmatch(rest)
	if match == nil {
		return false
	}
	name := path.Base(match[1] + match[2] + match[3])
	series, _, _ := strings.Cut(name, "-")
	return !slices.Contains([]string{"this", "our", "the", "same"}, name) && !t.finder.isOwnName(t.Project(), name) && !t.Project().HasSeries(series)
}

var urlOrDefinition = pattern.Lazy(`(\]: *|\]\()?\w+://[^\s"'<>)]+`)

// hasForeignURL reports whether a URL on a mention's line or the next leads to another document of the same number.
func (t *Text) hasForeignURL(m *Mention) bool {
	if m.Target.Kind != annotation.Numbered {
		return false
	}
	rest := t.restOfLine(m.Span.End)
	below := t.restOfLine(min(len(t.Text), m.Span.End+len(rest)+1))
	near := string(t.startOfLine(m.Span.Start)) + " " + rest + "\n" + below
	if !strings.Contains(near, "://") {
		return false
	}
	for _, match := range urlOrDefinition().FindAllStringSubmatchIndex(near, -1) {
		address := near[match[0]:match[1]]
		isOwnLink := match[2] == len(t.startOfLine(m.Span.Start))+1
		if (isOwnLink || namesNumber(address, m.Target)) && !leadsToOurs(address, m) {
			return true
		}
	}
	return false
}

// namesNumber reports whether a URL holds a series' name and, after it, a document's number.
func namesNumber(address string, target annotation.Target) bool {
	_, rest, ok := strings.Cut(strings.ToUpper(address), target.Series)
	numbers := strings.FieldsFunc(rest, func(r rune) bool { return !unicode.IsDigit(r) })
	return ok && slices.ContainsFunc(numbers, func(number string) bool { return annotation.NormalNumber(number) == target.Name })
}

// isOwnName reports whether a word is what this repository's folder, Go module, npm package or README calls it.
func (f *Finder) isOwnName(in *project.Project, word string) bool {
	names := f.names.Get(in, func() []string {
		names := []string{filepath.Base(f.workspace.Top), path.Base(in.Root)}
		if text, err := f.workspace.Library.Text("go.mod"); err == nil {
			unversioned, _, _ := module.SplitPathVersion(modfile.ModulePath(text))
			names = append(names, path.Base(unversioned))
		}
		var manifest struct {
			Name string `json:"name"`
		}
		if text, err := f.workspace.Library.Text("package.json"); err == nil && json.Unmarshal(text, &manifest) == nil {
			names = append(names, path.Base(manifest.Name))
		}
		if readme, err := f.workspace.Library.Page("README.md"); err == nil {
			names = append(names, readme.Title())
		}
		return names
	})
	return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, word) })
}

// documentsByBase holds the numbered documents whose file names say which they are.
func (f *Finder) documentsByBase(in *project.Project) map[string]string {
	return f.byBase.Get(in, func() map[string]string {
		byBase, counts := map[string]string{}, map[string]int{}
		for _, document := range in.Documents() {
			base := path.Base(document.Path)
			byBase[base] = document.Path
			counts[base]++
		}
		for base, count := range counts {
			if count > 1 || !strings.ContainsAny(base, digits) {
				delete(byBase, base)
			}
		}
		return byBase
	})
}
