package rename

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/edit"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/source"
)

// future is the repository as it will be after some edits and moves.
type future struct {
	*project.Workspace
	resolver *resolve.Resolver
	// edits are by the names that files have now.
	edits map[string][]source.Edit
}

func (r *Renamer) future(edits map[string][]source.Edit, moved []edit.Move) (*future, error) {
	storage := &futureStorage{Renamer: r, origins: map[string]string{}, texts: map[string][]byte{}}
	for name, ofFile := range edits {
		edited, err := r.files[name].Edited(ofFile)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		storage.texts[name] = edited.Saved()
	}
	// An overlay lists the new names, and the folders that they need.
	arrivals := repo.Overlay{}
	for _, move := range moved {
		storage.origins[move.To], arrivals[r.workspace.Abs(move.To)] = move.From, nil
	}
	listing := repo.New(r.workspace.Context(), r.workspace.Top, nil, remaining{r.workspace.Storage, r.moves})
	listing.Cover(arrivals)
	storage.Storage = listing.Storage
	workspace := project.NewWorkspace(repo.New(r.workspace.Context(), r.workspace.Top, nil, storage))
	return &future{workspace, resolve.New(workspace, r.backends), edits}, nil
}

// remaining lists a folder without what moves away.
type remaining struct {
	repo.Storage
	moves moves
}

func (s remaining) ReadDir(dir string) ([]fs.DirEntry, error) {
	entries, err := s.Storage.ReadDir(dir)
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		name := path.Join(dir, entry.Name())
		return s.moves.after(name) != name
	}), err
}

// futureStorage opens each file where it is now, with its edits.
type futureStorage struct {
	repo.Storage
	*Renamer
	origins map[string]string
	texts   map[string][]byte
}

func (s *futureStorage) Open(name string) (fs.File, error) {
	origin := s.workspace.RealName(cmp.Or(s.origins[name], name))
	if text, edited := s.texts[origin]; edited {
		return repo.OpenBytes(repo.Info{Base: path.Base(name)}, text), nil
	}
	return s.workspace.Storage.Open(origin)
}

func (f *future) documentAt(name string) *corpus.Document {
	in, err := f.ProjectOf(name)
	if err != nil {
		return nil
	}
	return in.DocumentAt(name)
}

// isShared reports whether another document will claim the same number.
func (f *future) isShared(document *corpus.Document) bool {
	in, err := f.ProjectOf(document.Path)
	return err == nil && len(in.Meant(document.Target, document.Folder())) > 1
}

// anchorAfter returns the name by which an anchor of a page will go, in the file to. It is the same name if that still leads there.
func (f *future) anchorAfter(page *corpus.Page, edits []source.Edit, to, name string) (string, error) {
	anchor, defined := page.Anchor(name)
	if !defined || len(edits) == 0 {
		return name, nil
	}
	edited, err := f.Library.Page(to)
	if err != nil {
		return "", err
	}
	offset := edit.FollowOffset(edits, anchor.Offset)
	if kept, ok := edited.Anchor(name); ok && kept.Offset == offset {
		return name, nil
	}
	for _, other := range edited.Anchors {
		if other.Offset == offset && other.Form == anchor.Form {
			return other.Name, nil
		}
	}
	if section := edited.SectionAt(offset); section != nil && namesHeading(page, name) && edited.SectionNamed(section.Anchor) == section {
		return section.Anchor, nil
	}
	return "", fmt.Errorf("%s#%s is cited, and would be left with no anchor of its own", page.Path, markdown.Fold(name))
}
