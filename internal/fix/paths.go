package fix

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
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

// pathTo spells the way to a file as the annotation spells the way to former: from the project's root or from its own folder.
func (p *problem) pathTo(name, former string) annotation.Target {
	written, root := p.reference.Target.Name, p.draft.project.Root
	dotted := p.reference.Target.IsRelative()
	wasFromRoot := path.Join(root, written) == former || path.Join(path.Dir(p.file.Path), written) != former
	// At the root, a bare name would need "./", which starts at the citing file's folder.
	fromRoot := source.Relative(root, name)
	if !dotted && wasFromRoot && !strings.HasPrefix(fromRoot, "../") && withFolder(fromRoot) == fromRoot {
		return annotation.Target{Kind: annotation.Path, Name: fromRoot}
	}
	fromHere := source.Relative(path.Dir(p.file.Path), name)
	if !strings.HasPrefix(fromHere, "../") && (dotted || p.workspace.Has(path.Join(root, fromHere))) {
		fromHere = "./" + fromHere
	}
	return annotation.Target{Kind: annotation.Path, Name: withFolder(fromHere)}
}

// withFolder gives a bare name the slash without which only Markdown is read as a path.
func withFolder(name string) string {
	if !strings.Contains(name, "/") && source.KindOf(name) != source.Markdown {
		return "./" + name
	}
	return name
}
