// Package introduction works out what a project with no references could cite.
package introduction

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/resolve"
)

// Introduction is what a project with no references could cite.
type Introduction struct {
	Folders []DocumentFolder
	// Target, with any anchor, resolves from the project's root, and Document is it without one. They are empty if there is nothing to cite.
	Target, Document string
	// Title is that of the document.
	Title string
}

// DocumentFolder counts the documents of a series in a folder and below it.
type DocumentFolder struct {
	Series, Path       string
	Documents, Retired int
}

// Of introduces a project. The documents that are counted are those of all the projects that were read with it.
func Of(workspace *project.Workspace, main *project.Project, projects []*project.Project) *Introduction {
	introduction, counted := &Introduction{}, map[string]bool{}
	for _, in := range projects {
		for _, document := range in.Documents() {
			if !counted[document.Path] {
				counted[document.Path] = true
				page, err := workspace.Library.Page(document.Path)
				introduction.count(document, err == nil && page.Status().Retired())
			}
		}
	}
	introduction.mergeFolders()
	introduction.chooseExample(workspace, main)
	return introduction
}

func (i *Introduction) count(document *corpus.Document, retired bool) {
	folder := DocumentFolder{Series: document.Target.Series, Path: document.Folder(), Documents: 1}
	if retired {
		folder.Retired = 1
	}
	i.Folders = append(i.Folders, folder)
}

// mergeFolders adds each folder to the outermost of its series that holds it.
func (i *Introduction) mergeFolders() {
	slices.SortFunc(i.Folders, func(a, b DocumentFolder) int {
		return cmp.Or(cmp.Compare(a.Series, b.Series), cmp.Compare(strings.ReplaceAll(a.Path, "/", "\x00"), strings.ReplaceAll(b.Path, "/", "\x00")))
	})
	var merged []DocumentFolder
	for _, folder := range i.Folders {
		last := len(merged) - 1
		if last < 0 || merged[last].Series != folder.Series || !repo.Within(merged[last].Path, folder.Path) {
			merged = append(merged, folder)
			continue
		}
		merged[last].Documents += folder.Documents
		merged[last].Retired += folder.Retired
	}
	i.Folders = merged
}

// chooseExample takes the latest accepted document or, failing that, the latest in force, or the README.
func (i *Introduction) chooseExample(workspace *project.Workspace, in *project.Project) {
	byPath := func(name string) annotation.Target {
		return annotation.Target{Kind: annotation.Path, Name: strings.TrimPrefix(name, in.Root+"/")}
	}
	var settled, others []annotation.Target
	for _, document := range in.Documents() {
		target := document.Target
		if document.IsDated() || len(in.Series(target.Series).Claimants(target.Name)) > 1 {
			target = byPath(document.Path)
		}
		if page, err := workspace.Library.Page(document.Path); err == nil && page.Status().IsSettled() {
			settled = append(settled, target)
		} else {
			others = append(others, target)
		}
	}
	resolver := resolve.New(workspace, nil)
	for _, target := range slices.Backward(slices.Concat([]annotation.Target{byPath(path.Join(in.Root, "README.md"))}, others, settled)) {
		cited := resolve.Citation{Project: in, Dir: in.Root, Target: target}
		resolution := resolver.Resolve(cited)
		if resolution.Status != resolve.Resolved || len(resolution.Problems) > 0 {
			continue
		}
		page, err := workspace.Library.Page(resolution.Path)
		if read, _, ok := in.Grammar.ParseTarget(cited.Name()); err != nil || !ok || read != target {
			continue
		}
		i.Target, i.Document = in.Spell(target, exampleAnchor(page)), cited.Name()
		_, i.Title = corpus.SplitTitle(titleOf(page), target.Series)
		return
	}
}

// titleOf prefers the title in front matter, after which the first heading is that of a section.
func titleOf(page *corpus.Page) string {
	if title, _ := page.FieldBefore("title", 0); startsWithWord(title) {
		return title
	}
	if len(page.Sections) == 0 || page.Sections[0].Level > 1 {
		return ""
	}
	return page.Title()
}

// startsWithWord is false of the signs with which YAML starts a block of text.
func startsWithWord(text string) bool { return text != "" && text[0] != '|' && text[0] != '>' }

// exampleAnchor prefers the section that holds the decision.
func exampleAnchor(page *corpus.Page) string {
	var anchors []string
	for _, part := range page.Outline().Parts[1:] {
		if anchor := markdown.Fold(part.Anchor); anchor != "" && annotation.IsCitable(anchor) && anchor != "status" && anchor != "changelog" {
			anchors = append(anchors, anchor)
		}
	}
	for _, anchor := range [...]string{"decision", "decision-outcome"} {
		if slices.Contains(anchors, anchor) {
			return anchor
		}
	}
	if len(anchors) == 0 {
		return ""
	}
	return anchors[0]
}
