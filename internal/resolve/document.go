package resolve

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/config"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/suggest"
)

func (r *Resolver) numbered(cited Citation) Resolution {
	series, claimants := cited.Project.Series(cited.Target.Series), cited.Documents()
	if len(claimants) == 0 {
		return r.missingDocument(cited, series)
	}
	// Any claimant will do, so that a duplicate number is one defect rather than many broken references.
	resolution := best(claimants, func(claimant *corpus.Document) Resolution { return r.inPage(cited, claimant.Path, claimant) })
	// Rivals are reported at the documents.
	if len(claimants) > 1 && len(series.Rivals(claimants[0])) < len(claimants) {
		ambiguous := Problem{Rule: rule.DuplicateNumber, Message: DuplicateMessage(claimants), Advice: "cite the one that is meant by its path"}
		resolution.Problems = append(resolution.Problems, ambiguous)
	}
	return resolution
}

// DuplicateMessage names the documents that claim one number.
func DuplicateMessage(claimants []*corpus.Document) string {
	const named = 4
	var names []string
	for _, claimant := range claimants[:min(len(claimants), named)] {
		names = append(names, claimant.Path)
	}
	if len(claimants) > named {
		names = append(names, "…")
	}
	return fmt.Sprintf("%s is claimed by %d documents: %s", claimants[0].Name(), len(claimants), strings.Join(names, ", "))
}

// best returns the first resolution that is clean, or else the one that gets furthest.
func best[T any](candidates []T, try func(T) Resolution) Resolution {
	rank := func(resolution Resolution) int {
		switch {
		case resolution.Status == Stale:
			return 4
		case resolution.Status == Unchecked:
			return 3
		case resolution.Path != "" && resolution.Problems[0].Suggestion != "":
			return 2
		case resolution.Path != "", resolution.Ignored:
			return 1
		}
		return 0
	}
	var furthest Resolution
	for i, candidate := range candidates {
		resolution := try(candidate)
		if resolution.Status == Resolved {
			return resolution
		}
		if i == 0 || rank(resolution) > rank(furthest) {
			furthest = resolution
		}
	}
	return furthest
}

func (r *Resolver) missingDocument(cited Citation, series *corpus.Series) Resolution {
	if series.Err != nil {
		return unreadable(series.Err)
	}
	if series.LeadsOutside {
		return unchecked(cited.Target, "its series' folder leads out of the repository")
	}
	if r.documentNotCheckedOut(cited) {
		return unchecked(cited.Target, notCheckedOut)
	}
	if !series.Configured && corpus.MayBeInternetRFC(series.Name, cited.Target.Name) {
		return unchecked(cited.Target, "this repository has no such RFC, so it is taken for an internet standard")
	}
	problem := Problem{Rule: rule.MissingDocument, Message: cited.Name() + " does not exist"}
	switch elsewhere := series.Claimants(cited.Target.Name); {
	case len(elsewhere) > 0:
		owner, _ := series.OwnerAt(cited.Dir)
		problem.Message += fmt.Sprintf(" among the documents of %s; if %s is meant, cite it by its path", owner, elsewhere[0].Path)
	case len(series.Folders) == 0 && len(series.Sought) > 0:
		problem.Advice = fmt.Sprintf("there is no %s folder at %s/; if those documents are elsewhere, name it under series: in %s",
			series.Name, cited.Project.Sought(series.Name)[0], config.FileName)
	}
	return notFound(problem)
}

func (r *Resolver) documentNotCheckedOut(cited Citation) bool {
	folders := cited.Project.Sought(cited.Target.Series)
	if cited.Target.Series == project.LLP { // a nested project is not seen as one while its llp/ is absent
		for dir := cited.Dir; dir != cited.Project.Root && dir != "."; dir = path.Dir(dir) {
			folders = append(slices.Clip(folders), path.Join(dir, project.LLPFolder))
		}
	}
	return slices.ContainsFunc(folders, func(folder string) bool {
		return r.workspace.NotCheckedOut(folder) || r.sparseClaims(cited.Target.Series, folder)[cited.Target.Name]
	})
}

// sparseClaims returns the numbers of the documents below folder that a sparse checkout leaves out.
func (r *Resolver) sparseClaims(series, folder string) map[string]bool {
	return r.sparse.Get([2]string{series, folder}, func() map[string]bool {
		numbers := map[string]bool{}
		for _, name := range r.workspace.SparseUnder(folder) {
			if document, ok := corpus.Claim(series, folder, name); ok {
				numbers[document.Target.Name] = true
			}
		}
		return numbers
	})
}

// inPage resolves a citation in a Markdown file that exists. Document is nil if the file claims no number.
func (r *Resolver) inPage(cited Citation, name string, document *corpus.Document) Resolution {
	if missing, ok := r.ignored(cited, name); ok {
		return missing
	}
	resolution := Resolution{Status: Resolved, Path: name, Document: document}
	if cited.Anchor == "" && document == nil {
		return resolution
	}
	page, err := r.workspace.Library.Page(name)
	if err != nil {
		return unreadable(err)
	}
	resolution.Page = page
	if cited.Anchor != "" {
		if anchor, ok := r.anchorIn(page, document, cited.Anchor); ok {
			resolution.Section = page.SectionOf(anchor)
		} else if !namesLines(cited.Anchor) && source.KindOf(name) != source.Markdown {
			message := fmt.Sprintf("%s is not checked: no heading or label there is %q, but only Markdown is read in full", cited.Name(), cited.Anchor)
			resolution.Status, resolution.Problems = Unchecked, []Problem{{Rule: rule.Unchecked, Message: message}}
		} else if !namesLines(cited.Anchor) {
			resolution.Status, resolution.Problems = NotFound, []Problem{missingAnchor(cited, page)}
		} else if problem, missing := missingLine(cited, page.Text); missing {
			resolution.Status, resolution.Problems = NotFound, []Problem{problem}
		}
	}
	return r.withStatusOf(document, cited, resolution)
}

// nearestAnchors is how many anchors a finding lists.
const nearestAnchors = 5

func missingAnchor(cited Citation, page *corpus.Page) Problem {
	problem := Problem{
		Rule:        rule.MissingAnchor,
		Message:     fmt.Sprintf("%s has no section %q", cited.Name(), cited.Anchor),
		AnchorCount: page.Citable().Len(),
	}
	nearest := page.Citable().Nearest(cited.Anchor, nearestAnchors)
	problem.Anchors = slices.Grow(problem.Anchors, len(nearest))
	for _, match := range nearest {
		problem.Anchors = append(problem.Anchors, match.Name)
	}
	if i := slices.IndexFunc(nearest, func(match suggest.Match) bool { return match.Near }); i >= 0 {
		problem.Message += fmt.Sprintf("; did you mean %q?", nearest[i].Name)
		problem.Suggestion = cited.Project.Spell(cited.Target, nearest[i].Name)
		problem.NewAnchor, _ = suggest.OnlyTypo(cited.Anchor, nearest)
	}
	return problem
}
