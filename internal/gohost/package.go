// Package gohost checks Go files for go vet, golangci-lint and other drivers of go/analysis.
// It keeps nothing between calls, since a host may outlive any edit. It does not import
// go/analysis, whose type checker would slow the start of every command that answers go vet.
package gohost

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/attach/goast"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/internal/repo"
)

// Name is what the hosts call the analyzer.
const Name = "refcheck"

// Package is the Go files of one folder.
type Package struct {
	// files are keyed by the real path that each has in the package.
	files map[string]*File
	// Root is the real path of the module. It is empty if there are no files.
	Root string
	// Overlaid is set if a file comes from elsewhere than its place, as under go vet -overlay.
	Overlaid bool
}

// Load reads a package.
func Load(sources Sources) (*Package, error) {
	files, err := sources.read()
	if err != nil || len(files) == 0 {
		return &Package{}, err
	}
	given := cmp.Or(sources.Dir, filepath.Dir(files[0].Path))
	dir, err := realPath(given)
	p := &Package{files: map[string]*File{}}
	p.Root, _ = moduleRoot(dir)
	for i, file := range files {
		name := filepath.Base(file.Path)
		// The go command does not say which file an overlay's stands for.
		if filepath.Dir(file.Path) != given || filepath.Ext(name) != ".go" {
			name, p.Overlaid = fmt.Sprintf("%d-%s.go", i, name), true
		}
		p.files[filepath.Join(dir, name)] = file
	}
	return p, err
}

// HoldsAny reports whether any of some real paths is one of the package's files.
func (p *Package) HoldsAny(paths []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return p.files[path] != nil })
}

// Check returns those of a package's files that have diagnostics. It passes over what a scan
// of their module would, and fails on a bad configuration or a document that cannot be read.
func (t Threshold) Check(p *Package) ([]*File, error) {
	if len(p.files) == 0 {
		return nil, nil
	}
	overlay := repo.Overlay{}
	for path, file := range p.files {
		overlay[path] = file.Saved
	}
	faulty, err := t.checkModule(p.Root, overlay)
	for _, file := range faulty {
		file.Path = p.files[file.Path].Path
	}
	return faulty, err
}

// FaultyIn returns the real paths of a module's files that have diagnostics.
func (t Threshold) FaultyIn(root string) (paths []string, err error) {
	faulty, err := t.checkModule(root, nil)
	for _, file := range faulty {
		paths = append(paths, file.Path)
	}
	return paths, err
}

// checkModule checks the files of an overlay or, if that is nil, all of a module's.
func (t Threshold) checkModule(root string, overlay repo.Overlay) ([]*File, error) {
	// No host hands its analyzers a context.
	eng, err := engine.Open(context.Background(), engine.Input{Dir: root, Overlay: overlay, Backends: []attach.Backend{goast.Backend}})
	if err != nil {
		return nil, err
	}
	defer eng.Close()
	request := engine.GoRequest{Floor: t.floor(), Keep: t.admits}
	for _, path := range slices.Sorted(maps.Keys(overlay)) {
		name, _ := eng.Workspace.Name(path) // the root is above it
		request.Names = append(request.Names, name)
	}
	checked, err := eng.CheckGo(request)
	faulty := make([]*File, len(checked))
	for i, file := range checked {
		faulty[i] = newFile(eng.Workspace.Abs(file.Path), file)
	}
	return faulty, err
}
