package skills

import (
	"path"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/skills/sectionref"
)

// scope is where a citation's lead says to look.
type scope struct {
	// tree is nil for something that is not loaded.
	tree *tree
	// file is empty for the whole tree.
	file string
	// namesTree is set when the lead says which skill it means.
	namesTree bool
}

// scopeOf reads a lead that is written in the tree from. The file need not exist.
func (c *catalog) scopeOf(lead sectionref.Lead, from *tree) scope {
	folder, base := path.Split(lead.File)
	// A folder that starts with a placeholder or a variable is the skill's own.
	parts := slices.DeleteFunc(strings.Split(folder, "/"), func(part string) bool {
		return part == "" || part == "." || part == ".." || strings.ContainsAny(part, "<>$")
	})
	if last := len(parts) - 1; last >= 0 && parts[last] == referencesDir {
		parts = parts[:last]
	}
	found := scope{tree: from, file: base}
	if base != "" && base != skillFile {
		found.file = path.Join(referencesDir, base)
	}
	stem := path.Join(referencesDir, lead.Name+".md")
	switch named := c.named(lead.Name, from); {
	case base != "" && (path.Ext(base) != ".md" || strings.Contains(folder, "://")):
		found.tree = nil
	case len(parts) > 0:
		found.tree, found.namesTree = c.named(parts[len(parts)-1], from), true
	case named != nil:
		found.tree, found.namesTree = named, true
	case base == "" && lead.Marked && from.has(stem):
		found.file = stem
	case c.known[lead.Name], looksLikeSkill(lead):
		found.tree = nil
	}
	return found
}

// looksLikeSkill is true of a name that is probably that of a skill which is installed elsewhere.
func looksLikeSkill(lead sectionref.Lead) bool {
	if lead.Name == "" || strings.Trim(lead.Name, letters+digits+"-") != "" {
		return false
	}
	hyphenated := strings.Contains(lead.Name, "-")
	if lead.File == "" {
		return lead.Marked && hyphenated
	}
	return lead.Marked || hyphenated && lead.Owner
}

func (t *tree) has(name string) bool {
	_, ok := slices.BinarySearch(t.names, name)
	return ok
}

// load returns the anchors in scope, or nil if there is no such file.
func (s scope) load() (*index, error) {
	switch {
	case s.tree == nil || s.file != "" && !s.tree.has(s.file):
		return nil, nil
	case s.file == "":
		_, err := s.tree.pages()
		return s.tree.index(), err
	}
	p, err := s.tree.page(s.file)
	if err != nil {
		return nil, err
	}
	return p.index(), nil
}

func (s scope) String() string { return path.Join(s.tree.dir, s.file) }
