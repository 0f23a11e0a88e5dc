// Package gohost checks Go files for go vet, golangci-lint and other drivers of go/analysis.
// It keeps nothing between calls, since a host may outlive any edit. It does not import
// go/analysis, whose type checker would slow the start of every command that answers go vet.
package gohost

import (
	"go/token"
	"path"
	"path/filepath"

	"github.com/refcheck/ref-check/internal/discover"
	"github.com/refcheck/ref-check/internal/finding"
	"github.com/refcheck/ref-check/internal/source"
)

// Name is what the hosts call the analyzer.
const Name = "refcheck"

// File is a Go file and what is wrong in it.
type File struct {
	Path string
	// Saved is the file's bytes, which every span indexes.
	Saved       []byte
	Diagnostics []Diagnostic
}

// AddTo gives the file positions in a set.
func (f *File) AddTo(set *token.FileSet) *token.File {
	positions := set.AddFile(f.Path, -1, len(f.Saved))
	positions.SetLinesForContent(f.Saved)
	return positions
}

// Diagnostic is a finding in the terms of a host.
type Diagnostic struct {
	Rule    finding.RuleID
	Span    source.Span
	Message string
	// Fix may be nil.
	Fix *finding.Edit
}

// FixMessage describes the diagnostic's fix.
func (d Diagnostic) FixMessage() string { return "Replace with " + d.Fix.Text }

// Package is the Go files of one folder.
type Package struct {
	files []*File
	// dir and the root of its module are real paths.
	dir, root string
}

// Load reads a package.
func Load(sources Sources) (*Package, error) {
	files, err := sources.read()
	if err != nil || len(files) == 0 {
		return &Package{}, err
	}
	dir, err := realPath(filepath.Dir(files[0].Path))
	root, _ := moduleRoot(dir)
	return &Package{files, dir, root}, err
}

// Check returns those of a package's files that have diagnostics. It passes over what a scan
// of their module would, and fails on a bad configuration or a document that cannot be read.
func (t Threshold) Check(p *Package) ([]*File, error) {
	if len(p.files) == 0 {
		return nil, nil
	}
	m, err := openModule(p.root, t)
	if err != nil {
		return nil, err
	}
	defer m.close()
	folder, _ := m.workspace.Name(p.dir) // the root is at or above it
	var faulty []*File
	for _, file := range p.files {
		name := path.Join(folder, filepath.Base(file.Path))
		kept, err := discover.ForPackages.Among(m.workspace, m.start, []string{name})
		if err != nil {
			return nil, err
		}
		if len(kept) == 0 {
			continue
		}
		// Asking git takes a process, so it waits until the answer matters.
		if err = m.check(name, file); err == nil && len(file.Diagnostics) == 0 || m.ignores(name) {
			continue
		}
		if err != nil {
			return nil, err
		}
		faulty = append(faulty, file)
	}
	return faulty, nil
}
