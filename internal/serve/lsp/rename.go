package lsp

import (
	"context"
	"fmt"
	"path/filepath"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/rename"
	"github.com/refcheck/ref-check/internal/source"
)

func (s *server) PrepareRename(ctx context.Context, params *protocol.PrepareRenameParams) (protocol.PrepareRenameResult, error) {
	return s.about(ctx, params.TextDocument.URI, func(r *request) (protocol.PrepareRenameResult, error) {
		heading, err := s.headingAt(ctx, r, params.Position)
		if heading == nil {
			return nil, err
		}
		return &protocol.PrepareRenamePlaceholder{Range: r.file.rangeOf(heading.From), Placeholder: heading.Words}, nil
	})
}

// headingAt leaves a Markdown file to other servers if it is not numbered and no annotation cites it.
func (s *server) headingAt(ctx context.Context, r *request, position protocol.Position) (*engine.Heading, error) {
	heading, err := r.HeadingAt(r.name, r.file.offset(position))
	if heading == nil || heading.Path != r.name {
		return heading, err
	}
	in, err := r.Project()
	if err != nil || in.DocumentAt(r.name) != nil {
		return heading, err
	}
	citers, _, err := s.checker.citers(ctx, r.path)
	if len(citers) == 0 {
		return nil, err
	}
	return heading, nil
}

func (s *server) Rename(ctx context.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	return s.about(ctx, params.TextDocument.URI, func(r *request) (*protocol.WorkspaceEdit, error) {
		heading, err := s.headingAt(ctx, r, params.Position)
		if heading == nil {
			return nil, err
		}
		plan, err := r.RenameHeading(heading.Path, heading.Offset, params.NewName)
		if err != nil {
			return nil, err
		}
		return s.planned(ctx, r, plan), nil
	})
}

// WillRenameFiles cannot stop a move, so what is wrong with one is only shown.
func (s *server) WillRenameFiles(ctx context.Context, params *protocol.RenameFilesParams) (*protocol.WorkspaceEdit, error) {
	taken := s.begin(ctx)
	if len(params.Files) == 0 {
		return nil, nil
	}
	first := entryPath(params.Files[0].OldURI)
	if _, _, ok := taken.folderOf(first); !ok {
		return nil, nil
	}
	return s.withEngine(ctx, taken, first, func(r *request) (*protocol.WorkspaceEdit, error) {
		var moves []edit.Move
		for _, file := range params.Files {
			from, fromInside := r.Workspace.Name(entryPath(file.OldURI))
			to, toInside := r.Workspace.Name(entryPath(file.NewURI))
			if fromInside && toInside {
				moves = append(moves, edit.Move{From: from, To: to})
			}
		}
		if len(moves) == 0 {
			return nil, nil
		}
		plan, err := r.Move(moves)
		if err != nil && ctx.Err() == nil {
			showMessage(ctx, s.client, protocol.MessageTypeWarning, "links were not updated: "+err.Error())
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
		return s.planned(ctx, r, plan), nil
	})
}

// entryPath does not follow a symbolic link at the end of a URI, since it is the link that moves. It returns "" for what is not a file.
func entryPath(address string) string {
	parsed, err := uri.Parse(address)
	if err != nil || !parsed.IsFile() {
		return ""
	}
	dir, base := filepath.Split(filepath.Clean(parsed.FsPath()))
	return filepath.Join(realPath(filepath.Clean(dir)), base)
}

// planned returns the edits of a plan, and tells the user what they leave undone.
func (s *server) planned(ctx context.Context, r *request, plan *rename.Plan) *protocol.WorkspaceEdit {
	var undone []string
	for _, left := range plan.Left {
		undone = append(undone, fmt.Sprintf("%s:%d (%s)", left.File, left.Line, left.Reason))
	}
	for _, link := range plan.Symlinks {
		undone = append(undone, link.File.Path+" (an editor cannot change a symbolic link)")
	}
	for _, failure := range plan.Unreadable {
		undone = append(undone, failure.Error())
	}
	if len(undone) > 0 {
		showMessage(ctx, s.client, protocol.MessageTypeWarning, "left as it was: "+abridged(undone))
	}
	byPath := map[string][]source.Edit{}
	for _, change := range plan.Changes {
		path := r.Workspace.Abs(change.File.Path)
		byPath[path] = change.Edits
		if _, open := r.buffers[path]; !open { // the file may have been saved again since it was read
			r.texts[path] = newText(change.File.Text)
		}
	}
	if len(byPath) == 0 {
		return nil
	}
	return s.workspaceEdit(r.snapshot, byPath)
}
