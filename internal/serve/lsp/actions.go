package lsp

import (
	"context"
	"maps"
	"math"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/refcheck/ref-check/internal/fix"
	"github.com/refcheck/ref-check/internal/source"
)

func (s *server) CodeAction(ctx context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	if only := params.Context.Only; len(only) > 0 && !slices.Contains(only, protocol.CodeActionKindQuickFix) {
		return nil, nil
	}
	return s.about(ctx, params.TextDocument.URI, func(r *request) ([]protocol.CommandOrCodeAction, error) {
		// Anywhere on its lines will do, since the cursor is often before the comment or at the line's end.
		lines := protocol.Range{Start: protocol.Position{Line: params.Range.Start.Line}, End: protocol.Position{Line: params.Range.End.Line, Character: math.MaxInt32}}
		questions, err := r.RepairsAt(r.name, r.file.span(lines))
		var actions []protocol.CommandOrCodeAction
		for _, question := range questions {
			for _, choice := range question.Choices {
				title := choice.Title
				if choice.Evidence != "" {
					title += " (" + choice.Evidence + ")"
				}
				actions = append(actions, &protocol.CodeAction{
					Title: title, Kind: new(protocol.CodeActionKindQuickFix), IsPreferred: new(choice.Confidence == fix.Confident),
					Diagnostics: []protocol.Diagnostic{r.diagnostic(r.path, question.Finding)},
					Edit:        s.workspaceEdit(r.snapshot, map[string][]source.Edit{r.path: choice.Edits}),
				})
			}
		}
		return actions, err
	})
}

// workspaceEdit names the version of each open file where it can, so that the client refuses to edit newer text.
func (s *server) workspaceEdit(taken *snapshot, byPath map[string][]source.Edit) *protocol.WorkspaceEdit {
	whole := &protocol.WorkspaceEdit{}
	if !s.versionsEdits {
		whole.Changes = map[uri.URI][]protocol.TextEdit{}
	}
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		edits := taken.text(path).edits(byPath[path])
		if !s.versionsEdits {
			whole.Changes[taken.uri(path)] = edits
			continue
		}
		change := &protocol.TextDocumentEdit{}
		change.TextDocument.URI = taken.uri(path)
		if open, ok := taken.buffers[path]; ok {
			change.TextDocument.Version = &open.version
		}
		for i := range edits {
			change.Edits = append(change.Edits, &edits[i])
		}
		whole.DocumentChanges = append(whole.DocumentChanges, change)
	}
	return whole
}
