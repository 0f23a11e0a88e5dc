package resolve

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/config"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/text/suggest"
)

// Bases returns the folders from which a path target is tried, in order.
func (c Citation) Bases() []string {
	if c.Target.IsRelative() {
		return []string{c.Dir}
	}
	return slices.Compact([]string{c.Project.Root, c.Dir})
}

func (r *Resolver) path(cited Citation) Resolution {
	resolution := best(cited.Candidates(), func(name string) Resolution { return r.File(cited, name) })
	if resolution.lacksFile() {
		r.suggestPath(cited, &resolution.Problems[0])
	}
	return resolution
}

// lacksFile reports whether the file itself is not there, rather than its anchor.
func (r *Resolution) lacksFile() bool { return r.Status == NotFound && r.Path == "" && !r.Ignored }

// StartsInProject reports whether a path target's first part exists, which shows that its words were meant as a path.
func (r *Resolver) StartsInProject(cited Citation) bool {
	first, _, _ := strings.Cut(strings.TrimPrefix(cited.Target.Name, "/"), "/")
	return slices.ContainsFunc(cited.Bases(), func(base string) bool {
		presence, _ := r.workspace.Lookup(path.Join(base, first))
		return presence != repo.Missing
	})
}

func (r *Resolver) shorthand(cited Citation) Resolution {
	name, declared := cited.Project.Config.Shorthands[cited.Target.Name]
	if !declared {
		return unchecked(cited.Target, "it is not listed under shorthands: in "+config.FileName)
	}
	resolution := r.File(cited, string(name))
	if resolution.lacksFile() {
		resolution.Problems[0].Message = fmt.Sprintf("%s stands for %s, which does not exist", cited.Target, name)
	}
	return resolution
}

// File resolves a citation at one name, relative to the repository's top.
func (r *Resolver) File(cited Citation, name string) Resolution {
	presence, err := r.workspace.Lookup(name)
	switch {
	case err != nil:
		return unreadable(repo.Unreadable(name, err))
	case presence == repo.Outside:
		return unchecked(cited.Target, "it leads out of the repository")
	case presence == repo.Missing && r.workspace.NotCheckedOut(name):
		return unchecked(cited.Target, notCheckedOut)
	case presence == repo.Missing:
		return notFound(Problem{Rule: rule.MissingFile, Message: fmt.Sprintf("file %s does not exist", cited.Target)})
	case presence == repo.File && corpus.IsPage(name):
		return r.inPage(cited, name, cited.Project.DocumentAt(name))
	case presence == repo.File && namesLines(cited.Anchor):
		return r.atLines(cited, name)
	}
	if missing, ok := r.ignored(cited, name); ok {
		return missing
	}
	resolution := Resolution{Status: Resolved}
	switch {
	case cited.Anchor == "":
	case presence == repo.File:
		resolution = r.atSymbol(cited, name)
	default:
		resolution = unchecked(cited.Target, "it is a folder, which has no anchors")
	}
	resolution.Path = name
	if presence == repo.Folder {
		return r.withStatusOf(cited.Project.DocumentIn(name), cited, resolution)
	}
	return resolution
}

func (r *Resolver) suggestPath(cited Citation, problem *Problem) {
	for _, base := range cited.Bases() {
		if respelled, ok := r.respell(base, cited.Target.Name); ok {
			problem.Message += fmt.Sprintf("; did you mean %s?", respelled)
			problem.Suggestion = annotation.WithAnchor(respelled, cited.Anchor)
			if suggest.IsTypo(cited.Target.Name, respelled) {
				problem.NewPath = respelled
			}
			return
		}
	}
}

// respell replaces each part of a path that does not exist with its one near miss in the same folder.
func (r *Resolver) respell(dir, written string) (string, bool) {
	parts := strings.Split(written, "/")
	wanted := repo.File
	if strings.HasSuffix(written, "/") {
		wanted = repo.Folder
	}
	for i, part := range parts {
		if presence, _ := r.workspace.Lookup(path.Join(dir, part)); presence == repo.Missing {
			near, ok := r.nearMiss(dir, part)
			if !ok {
				return "", false
			}
			parts[i] = near
		}
		dir = path.Join(dir, parts[i])
	}
	presence, _ := r.workspace.Lookup(dir)
	respelled := strings.Join(parts, "/")
	return respelled, presence == wanted && !strings.ContainsAny(respelled, " \t\n#")
}

// nearMiss compares names without their extension, which would make all short names look alike.
func (r *Resolver) nearMiss(dir, name string) (string, bool) {
	extension := path.Ext(name)
	stems := r.names.Get(path.Join(dir, "*"+extension), func() *suggest.Index {
		entries, _ := r.workspace.Entries(dir) // a folder that cannot be listed has nothing to suggest
		var stems []string
		for _, entry := range entries {
			if path.Ext(entry.Name()) == extension {
				stems = append(stems, strings.TrimSuffix(entry.Name(), extension))
			}
		}
		return suggest.NewIndex(stems)
	})
	stem, ok := suggest.OnlyNear(stems.Nearest(strings.TrimSuffix(name, extension), nearestAnchors))
	return stem + extension, ok
}
