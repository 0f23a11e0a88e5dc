package mention

import (
	"path"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/repo"
)

// stylesOf returns the styles in which a path in running text may be meant, the likeliest first.
func (t *Text) stylesOf(written string) []edit.PathStyle {
	lead := edit.LeadOf(written)
	fromHere := edit.PathStyle{Base: t.dir(), Own: true, Lead: lead}
	fromRoot := edit.PathStyle{Base: t.Project().Root, Lead: lead}
	fromTop := edit.PathStyle{Base: ".", Lead: lead}
	switch {
	case lead == "" && written[0] != '.' && t.antoraPages() != "":
		return []edit.PathStyle{{Base: t.antoraPages()}, fromHere, fromRoot, fromTop}
	case strings.HasPrefix(written, "../"):
		return []edit.PathStyle{fromHere}
	case lead == "/":
		return []edit.PathStyle{fromRoot}
	case lead == "./", !strings.Contains(written, "/") && t.dir() != t.Project().Root:
		return []edit.PathStyle{fromHere, fromRoot, fromTop}
	}
	return []edit.PathStyle{fromRoot, fromHere, fromTop}
}

// antoraPages returns the folder at which the cross-references of an Antora module start, or "" for a file in none.
func (t *Text) antoraPages() string {
	component, below, inModules := strings.Cut("/"+t.Path, "/modules/")
	if !inModules || path.Ext(t.Path) != ".adoc" || !t.finder.workspace.Has(path.Join(".", component, "antora.yml")) {
		return ""
	}
	module, _, _ := strings.Cut(below, "/")
	return path.Join(".", component, "modules", module, "pages")
}

// styleOf returns the style in which a path leads to a file, or else the likeliest. It may pass over the repository's own name.
func (t *Text) styleOf(written string) (style edit.PathStyle, skipped int) {
	name, styles := annotation.Unescape(written), t.stylesOf(written)
	for _, style := range styles {
		if presence, _ := t.finder.workspace.Lookup(path.Join(style.Base, name)); presence == repo.File {
			return style, 0
		}
	}
	if document, ok := t.finder.documentsByBase(t.Project())[name]; ok {
		return edit.PathStyle{Base: path.Dir(document), Bare: true}, 0
	}
	if length := t.ownPrefix(written); length > 0 {
		return edit.PathStyle{Base: "."}, length
	}
	return styles[0], 0
}

// ownPrefix measures the start of a path that names this repository, as in "github.com/acme/shop/docs/a.md".
func (t *Text) ownPrefix(written string) int {
	parts := strings.Split(written, "/")
	if t.finder.workspace.Has(parts[0]) || parts[0] == "" {
		return 0
	}
	const most = 3 // host, owner, name
	for i := min(most, len(parts)-1); i > 0; i-- {
		if t.finder.isOwnName(t.Project(), parts[i-1]) && (i == len(parts)-1 || t.finder.workspace.Has(parts[i])) {
			return len(strings.Join(parts[:i], "/")) + 1
		}
	}
	return 0
}
