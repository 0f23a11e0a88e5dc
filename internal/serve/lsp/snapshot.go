package lsp

import (
	"context"
	"os"
	"path/filepath"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/source"
)

// snapshot is what the editor had open at one moment. It serves one request or check.
// Its paths are absolute, with symbolic links resolved.
type snapshot struct {
	folders []folder
	buffers map[string]buffer
	texts   map[string]*text
}

func (s *snapshot) overlay() repo.Overlay {
	overlay := repo.Overlay{}
	for path, open := range s.buffers {
		overlay[path] = open.content
	}
	return overlay
}

func (s *snapshot) showsMarkdown() bool {
	for path := range s.buffers {
		if source.KindOf(path) == source.Markdown {
			return true
		}
	}
	return false
}

// text returns a file as the editor shows it, or would. One that cannot be read is empty.
func (s *snapshot) text(path string) *text {
	if s.texts[path] != nil {
		return s.texts[path]
	}
	open, ok := s.buffers[path]
	content := open.content
	if !ok {
		saved, _ := os.ReadFile(path)
		content = source.Decode(path, saved).Text
	}
	s.texts[path] = newText(content)
	return s.texts[path]
}

// rangeIn does not read a file to find its start, since it may not be text.
func (s *snapshot) rangeIn(path string, span source.Span) protocol.Range {
	if span == (source.Span{}) {
		return protocol.Range{}
	}
	return s.text(path).rangeOf(span)
}

// folderOf returns the first workspace folder that holds a path, and the rest of the path.
func (s *snapshot) folderOf(path string) (folder, string, bool) {
	for _, open := range s.folders {
		if rest, inside := source.Below(open.path, path); inside {
			return open, rest, true
		}
	}
	return folder{}, "", false
}

// uri returns the name by which the editor knows a file.
func (s *snapshot) uri(path string) uri.URI {
	if open, ok := s.buffers[path]; ok {
		return open.uri
	}
	if around, rest, ok := s.folderOf(path); ok {
		return uri.File(filepath.Join(around.uri.FsPath(), rest))
	}
	return uri.File(path)
}

func (s *snapshot) location(path string, span source.Span) protocol.Location {
	return protocol.Location{URI: s.uri(path), Range: s.rangeIn(path, span)}
}

// existingFolder returns the nearest one above a file, which may not have been saved yet.
func existingFolder(path string) string {
	dir := filepath.Dir(path)
	for !exists(dir) && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	return dir
}

// request is one about a file, with an engine open on its repository. It must be closed.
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

// beginAt begins a request about an open file. It returns nil for one that is not open, or can hold no annotation or heading.
func (s *server) beginAt(ctx context.Context, address uri.URI) (*request, error) {
	open, ok := s.editor.buffer(address)
	if !ok || source.KindOf(open.path) != source.Markdown && !annotation.Mentioned(open.content) {
		return nil, nil
	}
	taken := s.begin(ctx)
	taken.buffers[open.path] = open
	return s.open(ctx, taken, open.path)
}

func (s *server) open(ctx context.Context, taken *snapshot, path string) (*request, error) {
	dir := existingFolder(path)
	input := engine.Input{Dir: dir, Paths: []string{dir}, Overlay: taken.overlay(), Backends: s.Backends}
	if around, _, ok := taken.folderOf(path); ok {
		input.Dir = around.path
	}
	opened, err := engine.Open(ctx, input)
	if err != nil {
		return nil, err
	}
	// A bad configuration has been reported once, which is better than at every move of the cursor.
	if _, err := opened.Project(); err != nil {
		opened.Close()
		return nil, nil //nolint:nilerr // See above.
	}
	name, _ := opened.Workspace.Name(path)
	return &request{taken, opened, path, name, taken.text(path)}, nil
}

// subjectAt returns nil away from annotations and headings.
func (r *request) subjectAt(position protocol.Position) (*engine.Subject, error) {
	return r.SubjectAt(r.name, r.file.offset(position))
}
