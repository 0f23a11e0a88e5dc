package validate

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/resolve"
)

// Validate resolves every query as seen from dir, a folder of the workspace.
// An empty memoryDir means the default. It fails only on a bad configuration.
func Validate(workspace *project.Workspace, dir, memoryDir string, queries []Query) (Verdict, error) {
	in, err := workspace.ProjectAt(dir)
	if err != nil {
		return Verdict{}, err
	}
	if memoryDir == "" {
		memoryDir = defaultMemoryDir(workspace.Repository)
	}
	v := validator{workspace, resolve.NewLocal(workspace), resolve.Citation{Project: in, Dir: dir}, memoryDir}
	var ids []string
	for _, query := range queries {
		if query.Class == IssueID {
			ids = append(ids, query.Target)
		}
	}
	v.resolver.PrepareIssues(dir, ids)
	answers := make([]Answer, len(queries))
	for i, query := range queries {
		status, evidence := v.answer(query)
		answers[i] = Answer{query, status, evidence}
	}
	return newVerdict(answers), nil
}

type validator struct {
	workspace *project.Workspace
	resolver  *resolve.Resolver
	from      resolve.Citation
	memoryDir string
}

func (v validator) answer(query Query) (Validity, Evidence) {
	switch query.Class {
	case FilePath:
		return v.file(query.Target)
	case CommitSHA:
		return v.judge(v.resolver.Resolve(v.citing(annotation.Commit, query.Target)))
	case IssueID:
		return v.issue(query.Target)
	case ADRAnchor:
		return v.adr(query.Target)
	default:
		return memory(v.workspace.Context(), v.memoryDir, query.Target)
	}
}

func (v validator) citing(kind annotation.TargetKind, name string) resolve.Citation {
	cited := v.from
	cited.Target = annotation.Target{Kind: kind, Name: name}
	return cited
}

// judge puts a resolution in these terms: a retired document still exists, and what cannot be known is not found.
func (v validator) judge(resolution resolve.Resolution) (Validity, Evidence) {
	evidence := Evidence{Commit: string(resolution.Commit), Unchecked: resolution.Status == resolve.Unchecked}
	if resolution.Path != "" {
		evidence.PathExists, evidence.AbsPath = new(true), v.workspace.Abs(resolution.Path)
	}
	if resolution.Section != nil {
		evidence.Section = resolution.Section.Title
	}
	if resolution.Err != nil {
		evidence.Cause = resolution.Err.Error()
	} else if len(resolution.Problems) > 0 {
		problem := resolution.Problems[0]
		evidence.Cause = strings.TrimSuffix(problem.Message+": "+problem.Advice, ": ")
	}
	if resolution.Status == resolve.Resolved || resolution.Status == resolve.Stale {
		return Resolved, evidence
	}
	return NotFound, evidence
}

func (v validator) file(target string) (Validity, Evidence) {
	if target == "" {
		return NotFound, Evidence{PathExists: new(false), Cause: "the path is empty"}
	}
	name := path.Clean(strings.ReplaceAll(target, `\`, "/"))
	if filepath.IsAbs(target) {
		if inside, ok := v.workspace.Name(target); ok {
			name = inside
		}
	}
	status, evidence := v.judge(v.resolver.File(v.citing(annotation.Path, target), name))
	if status == NotFound {
		evidence.PathExists = new(false)
		if filepath.IsLocal(name) {
			evidence.AbsPath = v.workspace.Abs(name)
		}
	}
	return status, evidence
}

func (v validator) issue(id string) (Validity, Evidence) {
	resolution := v.resolver.Resolve(v.citing(annotation.Issue, id))
	switch resolution.Status {
	case resolve.Resolved:
		return Resolved, Evidence{IssueState: "open"}
	case resolve.Stale:
		return Stale, Evidence{IssueState: "closed"}
	default:
		return v.judge(resolution)
	}
}

// adr also takes a section's title after the sign, which a comment cannot since nothing would end it.
func (v validator) adr(text string) (Validity, Evidence) {
	cited, grammar := v.from, v.from.Project.Grammar
	var ok bool
	cited.Target, cited.Anchor, ok = grammar.ParseTarget(text)
	if !ok {
		document, title, _ := strings.Cut(text, "§")
		cited.Target, _, ok = grammar.ParseTarget(document)
		cited.Anchor = new(markdown.Slugger).Slug(strings.TrimSpace(title))
		ok = ok && cited.Anchor != ""
	}
	if !ok || cited.Target.Series != project.ADR {
		return NotFound, Evidence{Cause: "expected an ADR and perhaps a section, such as ADR-017 §2.4"}
	}
	return v.judge(v.resolver.Resolve(cited))
}
