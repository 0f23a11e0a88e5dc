package lsp

import (
	"os"
	"path/filepath"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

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
