package mcp

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/rename"
	"github.com/refcheck/ref-check/internal/report"
	"github.com/refcheck/ref-check/internal/rule"
)

const (
	repairsDescription = `Propose repairs for what check finds, from spelling and from git's history: a patch of the confident ones, and the choices for every finding. ` +
		`It writes nothing. Show the user the patch, and apply it only if they agree.`
	renameDescription = `Get one patch that renames a heading, renumbers a document or moves a file, and keeps every link to it whole. Use it in place of renaming by hand. ` +
		`It writes nothing. Show the user the patch, and apply it only if they agree.`
)

// Patch is a page's share of a patch.
type Patch struct {
	Text    string   `json:"patch" jsonschema:"for git apply; join the pages' parts in order"`
	Bytes   int      `json:"patch_bytes" jsonschema:"the length of the whole patch"`
	Command []string `json:"command" jsonschema:"the program and arguments that print the whole patch, in the server's folder"`
	Omitted string   `json:"patch_omitted,omitempty"`
}

func takePatch(pages *pager, patch string, command []string) Patch {
	taken := Patch{Bytes: len(patch), Command: command}
	switch {
	case !utf8.ValidString(patch) || strings.ContainsRune(patch, 0):
		taken.Omitted = "A file in the patch is not in UTF-8, and JSON would corrupt it. Run the command."
	case patch != "":
		taken.Text = strings.Join(pages.take(pieces(patch), same), "")
	}
	return taken
}

type repairsResult struct {
	PageInfo
	Patch
	Left     int            `json:"left" jsonschema:"the number of findings that could be repaired, but have no confident repair"`
	Findings []report.Brief `json:"findings" jsonschema:"warnings and worse; they follow the patch, perhaps on later pages"`
}

func runRepairs(eng *engine.Engine, args Scope, pages *pager) (*repairsResult, error) {
	repairs, err := eng.Repairs(args.base())
	if err != nil {
		return nil, err
	}
	changes, left := repairs.Fixer.ConfidentRepairs()
	patch, failures := edit.Patch(changes, eng.PatchName)
	command := []string{"ref-check", "--fix", "--diff"}
	if args.Base != "" {
		command = append(command, "--base="+args.Base)
	}
	if len(args.Paths) > 0 {
		for _, name := range eng.Names {
			command = append(command, eng.Workspace.Abs(name))
		}
	}
	result := &repairsResult{Patch: takePatch(pages, patch, command), Left: left}
	findings := slices.DeleteFunc(report.MostSevereFirst(repairs.Findings), func(found *check.Finding) bool { return found.Severity < rule.Warning })
	result.Findings = pages.take(eng.Remedies(repairs.Result, findings), report.NewBrief)
	result.PageInfo = pages.page(slices.Concat(repairs.Unreadable, failures, repairs.Fixer.Failures))
	return result, nil
}

type renameArguments struct {
	Old string `json:"old" jsonschema:"a section such as LLP 42#rotation, a document such as LLP 42, or a path"`
	New string `json:"new" jsonschema:"the heading's new words, the new number or the new path; or a section that exists, to move only the citers"`
	Paging
}

type renameResult struct {
	PageInfo
	Patch
	Left []leftEntry `json:"left" jsonschema:"the citations that the patch leaves alone; they follow the patch, perhaps on later pages"`
}

type leftEntry struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Text   string `json:"text"`
	Reason string `json:"reason"`
}

func runRename(eng *engine.Engine, args renameArguments, pages *pager) (*renameResult, error) {
	if err := refuseOutside(eng, args.Old); err != nil {
		return nil, err
	}
	plan, err := eng.Rename(args.Old, args.New)
	if err != nil {
		return nil, err
	}
	patch, err := plan.Patch(eng.PatchName)
	if err != nil {
		return nil, err
	}
	result := &renameResult{Patch: takePatch(pages, patch, []string{"ref-check", "rename", "--", args.Old, args.New})}
	result.Left = pages.take(plan.Left, func(left rename.Left) leftEntry {
		return leftEntry{left.File, left.Line, report.Clip(left.Raw), report.Clip(left.Reason)}
	})
	result.PageInfo = pages.page(plan.Unreadable)
	return result, nil
}
