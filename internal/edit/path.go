package edit

import (
	"path"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/source"
)

// PathStyle is where a written path starts.
type PathStyle struct {
	// Base is a folder. Own is set if that is the citing file's own, so that the path must change when the file moves.
	Base string
	Own  bool
	// Lead is the "./" or "/" that the path opens with, if any.
	Lead string
	// Bare is set for a file's name alone, which is known wherever the file lies.
	Bare bool
}

// PathStyleOf returns the style of an annotation's target, which leads from a file in dir to the file reached.
// A target that is no path would become one from the project's root.
func PathStyleOf(target annotation.Target, root, dir, reached string) PathStyle {
	switch {
	case target.Kind != annotation.Path:
		return PathStyle{Base: root}
	case target.IsRelative():
		return PathStyle{Base: dir, Own: true, Lead: "./"}
	case reached == path.Join(dir, target.Name) && reached != path.Join(root, target.Name):
		return PathStyle{Base: dir, Own: true}
	}
	return PathStyle{Base: root, Lead: LeadOf(target.Name)}
}

// LeadOf returns the Lead of a written path.
func LeadOf(written string) string {
	for _, lead := range []string{"/", "./"} {
		if strings.HasPrefix(written, lead) {
			return lead
		}
	}
	return ""
}

// Spell returns the path that leads to name in this style, from a file in dir.
func (s PathStyle) Spell(dir, name string) string {
	if s.Bare {
		return path.Base(name)
	}
	if !s.Own {
		dir = s.Base
	}
	relative := source.Relative(dir, name)
	if relative == "." || relative == ".." || strings.HasPrefix(relative, "../") {
		return relative
	}
	return s.Lead + relative
}

// DottedPath returns the path to name that starts with "./" or "../", and so can only be read from dir.
func DottedPath(dir, name string) string { return PathStyle{Own: true, Lead: "./"}.Spell(dir, name) }

// Leads reports whether a path that is written in this style, in a file in dir, leads to name.
func (s PathStyle) Leads(dir, written, name string) bool {
	switch {
	case s.Bare:
		return written == path.Base(name)
	case s.Own:
		return path.Join(dir, written) == name
	}
	return path.Join(s.Base, written) == name
}
