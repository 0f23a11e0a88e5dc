package mention

import (
	"path"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/source"
)

// Way is where a written path starts.
type Way struct {
	// Base is a folder. Own is set if that is the citing file's own, so that the path must change when the file moves.
	Base string
	Own  bool
	// Lead is the "./" or "/" that the path opens with, if any.
	Lead string
	// Bare is set for a file's name alone, which is known wherever the file lies.
	Bare bool
}

// Spell returns the path that leads to name in this way, from a file in dir.
func (w Way) Spell(dir, name string) string {
	if w.Bare {
		return path.Base(name)
	}
	if !w.Own {
		dir = w.Base
	}
	relative := source.Relative(dir, name)
	if relative == "." || relative == ".." || strings.HasPrefix(relative, "../") {
		return relative
	}
	return w.Lead + relative
}

func (w Way) leadsTo(dir, written, name string) bool {
	switch {
	case w.Bare:
		return written == path.Base(name)
	case w.Own:
		return path.Join(dir, written) == name
	}
	return path.Join(w.Base, written) == name
}

func leadOf(written string) string {
	for _, lead := range []string{"/", "./"} {
		if strings.HasPrefix(written, lead) {
			return lead
		}
	}
	return ""
}

// waysOf returns the ways in which a path in running text may be meant, the likeliest first.
func (t *Text) waysOf(written string) []Way {
	lead := leadOf(written)
	fromHere, fromRoot, fromTop := Way{Base: t.dir(), Own: true, Lead: lead}, Way{Base: t.Project().Root, Lead: lead}, Way{Base: ".", Lead: lead}
	switch {
	case lead == "" && written[0] != '.' && t.antoraPages() != "":
		return []Way{{Base: t.antoraPages()}, fromHere, fromRoot, fromTop}
	case strings.HasPrefix(written, "../"):
		return []Way{fromHere}
	case lead == "/":
		return []Way{fromRoot}
	case lead == "./", !strings.Contains(written, "/") && t.dir() != t.Project().Root:
		return []Way{fromHere, fromRoot, fromTop}
	}
	return []Way{fromRoot, fromHere, fromTop}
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

// wayOf returns the way by which a path leads to a file, or else the likeliest. It may pass over the repository's own name.
func (t *Text) wayOf(written string) (way Way, skipped int) {
	name, ways := annotation.Unescape(written), t.waysOf(written)
	for _, way := range ways {
		if presence, _ := t.finder.workspace.Lookup(path.Join(way.Base, name)); presence == repo.File {
			return way, 0
		}
	}
	if document, ok := t.finder.documentsByBase(t.Project())[name]; ok {
		return Way{Base: path.Dir(document), Bare: true}, 0
	}
	if length := t.ownPrefix(written); length > 0 {
		return Way{Base: "."}, length
	}
	return ways[0], 0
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
