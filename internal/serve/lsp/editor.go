package lsp

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/refcheck/ref-check/internal/repo"
)

// editorState is what the editor has open. It is safe for concurrent use.
type editorState struct {
	mu      sync.Mutex
	folders []folder
	buffers map[uri.URI]buffer
}

// folder is a workspace folder. Its path has symbolic links resolved, and its URI may not.
type folder struct {
	uri  uri.URI
	path string
}

// buffer is an open file. Its content is replaced, and never changed.
type buffer struct {
	uri     uri.URI
	path    string
	content []byte
	version int32
	// saved is set if the file has been on disk, and has not been edited since.
	saved bool
}

func newEditorState() *editorState { return &editorState{buffers: map[uri.URI]buffer{}} }

func (e *editorState) changeFolders(added, removed []protocol.WorkspaceFolder) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.folders = slices.DeleteFunc(slices.Clone(e.folders), func(open folder) bool {
		return slices.ContainsFunc(removed, func(gone protocol.WorkspaceFolder) bool { return gone.URI == open.uri })
	})
	for _, opened := range added {
		if opened.URI.IsFile() {
			e.folders = append(e.folders, folder{opened.URI, realPath(opened.URI.FsPath())})
		}
	}
}

func (e *editorState) open(opened buffer) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.buffers[opened.uri] = opened
}

func (e *editorState) buffer(address uri.URI) (buffer, bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	open, ok := e.buffers[address]
	return open, ok
}

func (e *editorState) close(address uri.URI) {
	e.mu.Lock()
	defer e.mu.Unlock()
	delete(e.buffers, address)
}

func (e *editorState) snapshot() *snapshot {
	e.mu.Lock()
	folders, open := e.folders, slices.Collect(maps.Values(e.buffers))
	e.mu.Unlock()
	taken := &snapshot{folders: folders, buffers: map[string]buffer{}, texts: map[string]*text{}}
	for _, b := range open {
		// A tab that outlives its file, as after a branch switch, must not hide that the file is gone.
		if b.saved && !exists(b.path) {
			continue
		}
		// One file may be open under two names, through a link.
		if other, twice := taken.buffers[b.path]; !twice || other.saved && !b.saved {
			taken.buffers[b.path] = b
		}
	}
	return taken
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !repo.IsAbsent(err)
}

// realPath resolves the symbolic links in as much of a path as exists.
func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if dir := filepath.Dir(path); dir != path {
		return filepath.Join(realPath(dir), filepath.Base(path))
	}
	return path
}

// DidOpen passes over what is not a file, such as an untitled buffer.
func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	item := params.TextDocument
	if !item.URI.IsFile() {
		return nil
	}
	path := realPath(item.URI.FsPath())
	s.editor.open(buffer{item.URI, path, []byte(item.Text), item.Version, exists(path)})
	s.checker.noticeBuffer(path)
	return nil
}

func (s *server) DidChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) error {
	changed, ok := s.editor.buffer(params.TextDocument.URI)
	if !ok {
		return nil
	}
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			changed.content = []byte(change.Text)
		case *protocol.TextDocumentContentChangePartial:
			before := newText(changed.content)
			start, end := before.index(change.Range.Start), before.index(change.Range.End)
			if end < start {
				return errors.New("a range ends before it starts")
			}
			changed.content = slices.Concat(before.content[:start], []byte(change.Text), before.content[end:])
		}
	}
	changed.version, changed.saved = params.TextDocument.Version, false
	s.editor.open(changed)
	s.checker.noticeBuffer(changed.path)
	return nil
}

func (s *server) DidSave(_ context.Context, params *protocol.DidSaveTextDocumentParams) error {
	if saved, ok := s.editor.buffer(params.TextDocument.URI); ok {
		saved.saved = true
		s.editor.open(saved)
	}
	return nil
}

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	if closed, ok := s.editor.buffer(params.TextDocument.URI); ok {
		s.editor.close(closed.uri)
		s.checker.noticeBuffer(closed.path)
	}
	return nil
}
