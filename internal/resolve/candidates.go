package resolve

import (
	"path"

	"github.com/refcheck/ref-check/internal/annotation"
)

// Candidates returns the names at which the target is looked for, in order. They need not exist.
func (c Citation) Candidates() (names []string) {
	switch c.Target.Kind {
	case annotation.Numbered:
		for _, claimant := range c.Documents() {
			names = append(names, claimant.Path)
		}
	case annotation.Shorthand:
		if name, declared := c.Project.Config.Shorthands[c.Target.Name]; declared {
			names = append(names, string(name))
		}
	case annotation.Path:
		spellings := []string{c.Target.Name}
		if decoded := annotation.Unescape(c.Target.Name); decoded != c.Target.Name {
			spellings = append(spellings, decoded)
		}
		for _, base := range c.Bases() {
			for _, spelling := range spellings {
				names = append(names, path.Join(base, spelling))
			}
		}
	case annotation.URL, annotation.Commit, annotation.Issue:
	}
	return names
}
