package lsp

import (
	"context"
	"path/filepath"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/source"
)

// request is one about a file, with an engine open on its repository.
type request struct {
	*snapshot
	*engine.Engine
	// name is the file's in the repository.
	path, name string
	file       *text
}

// begin notes what is open as of a request's message, and then lets later messages through.
func (s *server) begin(ctx context.Context) *snapshot {
	taken := s.editor.snapshot()
	release(ctx)
	return taken
}

// about answers a request about an open file. The answer is empty for one that is not open, or can hold no annotation or heading.
func (s *server) about[T any](ctx context.Context, address uri.URI, answer func(*request) (T, error)) (none T, err error) {
	open, ok := s.editor.buffer(address)
	if !ok || source.KindOf(open.path) != source.Markdown && !annotation.Mentioned(open.content) {
		return none, nil
	}
	taken := s.begin(ctx)
	taken.buffers[open.path] = open
	return s.withEngine(ctx, taken, open.path, answer)
}

func (s *server) withEngine[T any](ctx context.Context, taken *snapshot, path string, answer func(*request) (T, error)) (none T, err error) {
	dir := existingFolder(path)
	input := engine.Input{Dir: dir, Paths: []string{dir}, Overlay: taken.overlay(), Backends: s.Backends}
	if around, _, ok := taken.folderOf(path); ok {
		input.Dir = around.path
	}
	opened, err := engine.Open(ctx, input)
	if err != nil {
		return none, err
	}
	defer opened.Close()
	if _, err := opened.Project(); err != nil {
		return none, nil // a bad configuration has been reported once, which is better than at every move of the cursor
	}
	name, _ := opened.Workspace.Name(path)
	return answer(&request{taken, opened, path, name, taken.text(path)})
}

// subjectAt returns nil away from annotations and headings.
func (r *request) subjectAt(position protocol.Position) (*engine.Subject, error) {
	return r.SubjectAt(r.name, r.file.offset(position))
}

// existingFolder returns the nearest one above a file, which may not have been saved yet.
func existingFolder(path string) string {
	dir := filepath.Dir(path)
	for !exists(dir) && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	return dir
}
