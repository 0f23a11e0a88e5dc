package lsp

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/cite/complete"
)

func (s *server) Completion(ctx context.Context, params *protocol.CompletionParams) (protocol.CompletionResult, error) {
	// Every space that is typed comes here.
	if open, ok := s.editor.buffer(params.TextDocument.URI); !ok || !annotation.Mentioned(newText(open.content).lineBefore(params.Position)) {
		return nil, nil
	}
	return s.about(ctx, params.TextDocument.URI, func(r *request) (protocol.CompletionResult, error) {
		offset := r.file.offset(params.Position)
		list, err := r.Complete(r.name, offset)
		if len(list.Candidates) == 0 {
			return nil, err
		}
		// The editor would drop a document that was found by its title, so every item is filed under what has been typed.
		// The list is then incomplete, to be asked for again at the next key.
		typed := string(r.file.content[r.file.mark:][list.Span.Start:offset])
		replaced := r.file.rangeOf(list.Span)
		items := make([]protocol.CompletionItem, len(list.Candidates))
		for i, candidate := range list.Candidates {
			items[i] = completionItem(candidate)
			items[i].FilterText = protocol.NewOptional(cmp.Or(typed, candidate.Text))
			items[i].SortText = protocol.NewOptional(fmt.Sprintf("%04d", i))
			items[i].TextEdit = &protocol.TextEdit{Range: replaced, NewText: candidate.Text}
		}
		return &protocol.CompletionList{IsIncomplete: true, Items: items}, nil
	})
}

func completionItem(candidate complete.Candidate) protocol.CompletionItem {
	item := protocol.CompletionItem{Label: candidate.Text, Kind: protocol.CompletionItemKindReference}
	switch candidate.Kind {
	case complete.File:
		item.Kind = protocol.CompletionItemKindFile
	case complete.Folder:
		item.Kind = protocol.CompletionItemKindFolder
	case complete.Relation:
		item.Kind = protocol.CompletionItemKindKeyword
	case complete.Document:
		item.Label = strings.TrimSuffix(candidate.Text+": "+candidate.Title, ": ")
	case complete.Section, complete.Symbol:
		item.Detail = protocol.NewOptional(candidate.Title)
	}
	if candidate.Retired {
		item.Tags = []protocol.CompletionItemTag{protocol.CompletionItemTagDeprecated}
	}
	return item
}
