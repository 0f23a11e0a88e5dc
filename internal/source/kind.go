package source

import (
	"bytes"
	"path"
	"strings"

	"github.com/refcheck/ref-check/internal/text/comment"
)

// Kind is what a file's name says about its contents.
type Kind int

// The kinds of file.
const (
	Plain Kind = iota
	Markdown
	Go
	// Code is source in a language other than Go, whether or not this build can parse it.
	Code
)

// KindOf classifies a file by its extension.
func KindOf(name string) Kind {
	switch strings.ToLower(path.Ext(name)) {
	case ".md", ".mdx", ".markdown":
		return Markdown
	case ".go":
		return Go
	}
	if LanguageOf(name) != NoLanguage {
		return Code
	}
	return Plain
}

// SniffSize is how much of a file's start decides whether it is binary or generated. Git uses the same.
const SniffSize = 8000

func (f *File) head() []byte { return f.Text[:min(len(f.Text), SniffSize)] }

// IsBinary reports whether the file starts with a NUL byte among its text and has no name that vouches for it.
func (f *File) IsBinary() bool {
	return KindOf(f.Path) == Plain && bytes.IndexByte(f.head(), 0) >= 0
}

// IsGenerated reports whether a comment near the top says that a program wrote the file.
// The marker must be in a line's own comment, so that a generator which prints it is not itself generated.
func (f *File) IsGenerated() bool {
	if !bytes.Contains(f.head(), []byte("generated")) {
		return false
	}
	for line := range bytes.Lines(f.head()) {
		if style, text := comment.Split(line); style != comment.Bare {
			text = append([]byte{' '}, bytes.TrimSpace(text)...)
			if bytes.Contains(text, []byte(" @generated")) || bytes.HasPrefix(text, []byte(" Code generated ")) && bytes.Contains(text, []byte("DO NOT EDIT")) {
				return true
			}
		}
	}
	return false
}
