package engine

import (
	"fmt"
	"path"
	"slices"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/project/discover"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
)

// Breakage returns the warnings and broken findings of the whole repository that its latest commit does not have.
// Outside git nothing says which are new, and there are none.
func (e *Engine) Breakage() (*Outcome, error) {
	if e.Workspace.Git == nil {
		return &Outcome{Result: &check.Result{}}, nil
	}
	return e.breakageIn([]string{"."})
}

// EditBreakage is Breakage for what an edit of the input's one file can have changed: that file and those that cite it.
// Outside git it compares with former, the file's bytes before the edit; if that is nil, every finding is new.
func (e *Engine) EditBreakage(former []byte) (*Outcome, error) {
	names, err := e.affectedBy(e.Names[0])
	if err != nil || len(names) == 0 {
		return &Outcome{Result: &check.Result{}}, err
	}
	outcome, err := e.breakageIn(names)
	if err != nil || e.Workspace.Git != nil || former == nil {
		return outcome, err
	}
	return outcome, e.dropFormer(outcome, names, former)
}

func (e *Engine) breakageIn(names []string) (*Outcome, error) {
	result, err := e.finished(e.scanIn(e.Workspace, names, check.Options{KeepReferences: true, Floor: rule.Warning}))
	if err != nil {
		return nil, err
	}
	outcome := &Outcome{Result: result}
	if e.Workspace.Git == nil || len(result.References) == 0 && len(result.Findings) == 0 {
		return outcome, nil
	}
	outcome.Base, err = e.finished(e.narrow(result, "HEAD"))
	if err != nil {
		return nil, err
	}
	if outcome.Base.BadConfig != nil {
		return nil, fmt.Errorf("the latest commit cannot be checked, so nothing says what is new: %w", outcome.Base.BadConfig)
	}
	result.Findings = slices.DeleteFunc(result.Findings, func(found *check.Finding) bool { return found.Severity < rule.Warning })
	return outcome, nil
}

// affectedBy returns what must be checked after an edit of one file.
func (e *Engine) affectedBy(edited string) ([]string, error) {
	in, err := e.Workspace.ProjectOf(edited)
	if err != nil {
		return nil, err
	}
	// The folder of a stray file may be of any size.
	if e.Workspace.Git == nil && !e.isProject(in) {
		return nil, nil
	}
	if IsSetting(edited) || in.Config.Skills != nil && source.KindOf(edited) == source.Markdown {
		return []string{"."}, nil
	}
	selection, err := discover.ForScan.Select(e.Workspace, []string{"."})
	if err != nil {
		return nil, err
	}
	names := e.doubtfulCiters(selection.Files, edited)
	if slices.Contains(selection.Files, edited) {
		names = append(names, edited)
	}
	return names, nil
}

// doubtfulCiters returns those of some files that cite the edited one in a way that is not plainly sound.
// It parses nothing else, and so costs little more than reading them.
func (e *Engine) doubtfulCiters(names []string, edited string) []string {
	citers := make([]string, len(names))
	resolver := resolve.New(e.Workspace, nil) // a symbol is then unchecked, which is doubt enough
	// The check that follows reports a request that has ended.
	_ = e.Workspace.ReadEach(names, func(i int, file *source.File, err error) error {
		if err == nil && e.citesDoubtfully(resolver, file, edited) {
			citers[i] = names[i]
		}
		return nil
	})
	return slices.DeleteFunc(citers, func(name string) bool { return name == "" })
}

func (e *Engine) citesDoubtfully(resolver *resolve.Resolver, file *source.File, edited string) bool {
	if !annotation.Mentioned(file.Text) {
		return false
	}
	dir := path.Dir(file.Path)
	in, err := e.Workspace.ProjectAt(dir)
	if err != nil { // selecting the file would have failed
		return false
	}
	// A folder may stand for the document in it.
	isEdited := func(name string) bool { return e.Workspace.RealName(name) == edited || name == path.Dir(edited) }
	for found := range in.Grammar.Each(file) {
		cited := resolve.Citation{Project: in, Dir: dir, File: file.Path, Target: found.Target, Anchor: found.Anchor}
		if found.Malformed == "" && slices.ContainsFunc(cited.Candidates(), isEdited) && len(resolver.Resolve(cited).Problems) > 0 {
			return true
		}
	}
	return false
}

// dropFormer drops the findings that there were while the input's file held other bytes.
func (e *Engine) dropFormer(outcome *Outcome, names []string, former []byte) error {
	input := e.input
	input.Overlay = repo.Overlay{e.Workspace.Abs(e.Names[0]): former}
	before, err := Open(e.Workspace.Context(), input)
	if err != nil {
		return err
	}
	defer before.Close()
	old, err := before.breakageIn(names)
	if err != nil {
		return err
	}
	type fault struct {
		rule        rule.ID
		file, cited string
	}
	counts := map[fault]int{}
	for _, found := range old.Findings {
		counts[fault{found.Rule, found.File, found.Cited()}]++
	}
	outcome.Findings = slices.DeleteFunc(outcome.Findings, func(found *check.Finding) bool {
		key := fault{found.Rule, found.File, found.Cited()}
		counts[key]--
		return counts[key] >= 0
	})
	return nil
}
