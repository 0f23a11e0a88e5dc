package fix

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/history/lineage"
	"github.com/refcheck/ref-check/internal/source"
)

// pathRepairs trusts history over spelling: a file that once existed was not mistyped.
func (p *problem) pathRepairs() (repairs []Choice) {
	cited := p.reference.Target
	if cited.Kind != annotation.Path { // a shorthand is mended in the configuration
		return nil
	}
	written := annotation.Unescape(cited.Name)
	// A relative path also breaks when the file that holds it moves.
	here := path.Dir(p.file.Path)
	for _, former := range p.tracer.FormerNames(p.file.Path) {
		name := path.Join(path.Dir(former), written)
		if path.Dir(former) != here && filepath.IsLocal(name) && p.workspace.Has(name) {
			return p.relocate(p.pathTo(name, path.Join(here, written)), Confident, "this file was moved here from "+former)
		}
	}
	existed := false
	for _, base := range p.citation(cited, "").Bases() {
		name := path.Join(base, written)
		move, known := p.tracer.Moved(name)
		existed = existed || known
		if move.To != "" {
			repairs = append(repairs, p.relocate(p.pathTo(move.To, name), Confident, "the file was moved there "+lineage.When(move.Commit))...)
		}
	}
	if near, _, _ := strings.Cut(p.found.Suggestion, "#"); near != "" {
		target := annotation.Target{Kind: annotation.Path, Name: near}
		isTypo := !existed && p.found.Typo != nil
		repairs = append(repairs, p.relocate(target, confidentIf(isTypo), fmt.Sprintf("it is spelled much like %s", cited))...)
	}
	return repairs
}

// pathTo spells the path to a file in the style of the annotation's path to former, unless it would then be misread.
func (p *problem) pathTo(name, former string) annotation.Target {
	root, dir := p.draft.project.Root, path.Dir(p.file.Path)
	style := edit.PathStyleOf(p.reference.Target, root, dir, former)
	target := annotation.Target{Kind: annotation.Path, Name: style.Spell(dir, name)}
	// Without a slash only Markdown is read as a path. One with dots starts at dir, and any other first at the root.
	lacksSlash := !strings.Contains(target.Name, "/") && source.KindOf(name) != source.Markdown
	if lacksSlash || target.IsRelative() || style.Own && p.workspace.Has(path.Join(root, target.Name)) {
		target.Name = edit.DottedPath(dir, name)
	}
	return target
}
