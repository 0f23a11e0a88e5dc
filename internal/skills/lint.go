package skills

import (
	"cmp"
	"sync"

	"github.com/refcheck/ref-check/internal/config"
	"github.com/refcheck/ref-check/internal/history/snapshot"
	"github.com/refcheck/ref-check/internal/parallel"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/repo"
)

type linter struct {
	// Request is the zero value in a plain check, which lints the project's usual roots.
	Request
	// roots are those of the request, relative to the repository's top.
	roots []string
	// targetIn holds targetDir, which is linted alone while the roots only resolve its references. Without a target it is nil.
	targetIn  *repo.Repository
	targetDir string

	repository *repo.Repository
	settings   *config.Skills
	exclude    config.Globs
	catalog    *catalog
	// readers read the named roots while their siblings are looked for.
	readers sync.WaitGroup
	// base is nil without a base commit.
	base    *snapshot.Snapshot
	verdict *Verdict
	// residue holds the bare numbers, which a judge may yet allow.
	residue []Entry
}

func newLinter(repository *repo.Repository, in *project.Project) *linter {
	settings := cmp.Or(in.Config.Skills, &config.Skills{Dir: in.Root})
	return &linter{repository: repository, settings: settings, exclude: in.Config.Exclude, verdict: &Verdict{BundleCopy: BundleSkipped}}
}

// lint checks the skill trees of a project. It fails if a root, a file or the base commit cannot be read.
func (l *linter) lint() (*Verdict, error) {
	defer l.readers.Wait()
	if err := l.openCatalog(); err != nil {
		return nil, err
	}
	if err := l.openBase(); err != nil {
		return nil, err
	}
	for _, t := range l.catalog.linted {
		if err := l.lintTree(t); err != nil {
			return nil, err
		}
	}
	if err := l.compareBundle(); err != nil {
		return nil, err
	}
	if err := l.checkManifest(); err != nil {
		return nil, err
	}
	l.verdict.sort()
	return l.verdict, nil
}

// treeLint is the run over one tree.
type treeLint struct {
	*linter
	tree  *tree
	pages []*page
	// phases is nil if the tree does not number them.
	phases  *phases
	related func() (cited, mentioned []*tree)
}

type pageResult struct {
	entries, residue                            []Entry
	citations, unresolved, literals, candidates int
}

func (l *linter) lintTree(linted *tree) error {
	pages, err := linted.pages()
	if err != nil {
		return err
	}
	t := &treeLint{linter: l, tree: linted, pages: pages, phases: phasesOf(pages[0])}
	t.related = sync.OnceValues(t.findRelated)
	results := make([]pageResult, len(pages))
	if err := parallel.Each(len(pages), func(i int) error { return t.lintPage(pages[i], &results[i]) }); err != nil {
		return err
	}
	l.verdict.Roots = append(l.verdict.Roots, Root{Dir: linted.dir, Numbered: t.phases != nil})
	checked := &l.verdict.Checked
	checked.Roots++
	checked.Files += len(pages)
	for _, result := range results {
		l.verdict.add(result.entries...)
		l.residue = append(l.residue, result.residue...)
		checked.RefsExtracted += result.citations
		checked.RefsUnresolved += result.unresolved
		checked.OutputLiterals += result.literals
		checked.StepCandidates += result.candidates
	}
	return nil
}

func (t *treeLint) lintPage(p *page, result *pageResult) error {
	result.entries = p.markupSlips()
	r := &resolver{treeLint: t, page: p}
	for i, cited := range p.citations {
		if p.suppressed(cited.Span.Start) {
			continue
		}
		result.citations++
		if entry, dangles := r.check(i); dangles {
			result.unresolved++
			result.entries = append(result.entries, entry)
		}
	}
	if r.err != nil || t.phases == nil {
		return r.err
	}
	for _, literal := range p.literals() {
		if p.suppressed(literal.Start) {
			continue
		}
		result.literals++
		if entry, bare := t.checkLiteral(p, literal); bare {
			result.entries = append(result.entries, entry)
		}
	}
	if t.base == nil || t.tree.repository != t.repository {
		return nil
	}
	return t.bareNumbers(p, result)
}
