package snapshot

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"

	"github.com/refcheck/ref-check/internal/git"
	"github.com/refcheck/ref-check/internal/repo"
)

// storage serves a commit as a repo.Storage.
type storage struct {
	working *repo.Repository
	nodes   map[string]*node
	names   []string
	partial atomic.Pointer[git.PartialCloneError]
}

func (s *storage) blob(id git.ObjectID) (git.Object, error) {
	// An older git exits on each object that it lacks, and starting it again would change no answer.
	if partial := s.partial.Load(); partial != nil {
		return git.Object{}, partial
	}
	object, err := s.working.Git.Objects.Get(id)
	if partial, ok := errors.AsType[*git.PartialCloneError](err); ok {
		s.partial.Store(partial)
	}
	return object, err
}

// node is a file, link or folder.
type node struct {
	repo.Info
	id       git.ObjectID
	children []fs.DirEntry
	// edited is set once the working tree is known to have another text.
	edited atomic.Bool
}

func newStorage(working *repo.Repository, entries []git.TreeEntry) *storage {
	s := &storage{working: working, nodes: map[string]*node{".": {Base: ".", Type: fs.ModeDir}}}
	for _, entry := range entries {
		s.names = append(s.names, entry.Path)
		switch entry.Mode {
		case git.ModeSymlink:
			s.add(entry.Path, fs.ModeSymlink, entry.ID)
		case git.ModeSubmodule:
			s.add(entry.Path, fs.ModeDir, "")
		default:
			s.add(entry.Path, 0, entry.ID)
		}
	}
	for _, folder := range s.nodes {
		slices.SortFunc(folder.children, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	}
	return s
}

func (s *storage) add(name string, mode fs.FileMode, id git.ObjectID) *node {
	added := &node{Base: path.Base(name), Type: mode, id: id}
	s.nodes[name] = added
	parent := s.nodes[path.Dir(name)]
	if parent == nil {
		parent = s.add(path.Dir(name), fs.ModeDir, "")
	}
	parent.children = append(parent.children, fs.FileInfoToDirEntry(added))
	return added
}

// maxLinks is how many symbolic links one name may pass through, as in os.Root.
const maxLinks = 8

// find follows the links in a name, and returns the real name.
func (s *storage) find(name string, links int) (string, error) {
	if found := s.nodes[name]; found != nil && found.Type != fs.ModeSymlink {
		return name, nil
	}
	if name == ".." || path.IsAbs(name) {
		return "", fs.ErrInvalid
	}
	dir, err := s.find(path.Dir(name), links)
	if err != nil {
		return "", err
	}
	name = path.Join(dir, path.Base(name))
	switch found := s.nodes[name]; {
	case found == nil:
		return "", fs.ErrNotExist
	case found.Type != fs.ModeSymlink:
		return name, nil
	case links == maxLinks:
		return "", syscall.ELOOP
	}
	target, err := s.Readlink(name)
	if err != nil {
		return "", err
	}
	if !path.IsAbs(target) {
		target = path.Join(dir, target)
	}
	return s.find(target, links+1)
}

func (s *storage) Stat(name string) (fs.FileInfo, error) {
	name, err := s.find(name, 0)
	if err != nil {
		return nil, err
	}
	return s.nodes[name], nil
}

func (s *storage) Readlink(name string) (string, error) {
	link := s.nodes[name]
	if link == nil || link.Type != fs.ModeSymlink {
		return "", fs.ErrInvalid
	}
	blob, err := s.blob(link.id)
	return string(blob.Content), err
}

func (s *storage) ReadDir(name string) ([]fs.DirEntry, error) {
	name, err := s.find(name, 0)
	if err != nil {
		return nil, err
	}
	if !s.nodes[name].IsDir() {
		return nil, syscall.ENOTDIR
	}
	return s.nodes[name].children, nil
}

func (s *storage) Open(name string) (fs.File, error) {
	name, err := s.find(name, 0)
	if err != nil {
		return nil, err
	}
	found := s.nodes[name]
	if found.IsDir() {
		return repo.OpenBytes(found.Info, nil), nil
	}
	// To read and hash a file is several times as fast as to have git unpack it.
	if !found.edited.Load() {
		if now, err := s.working.Read(name); err == nil && found.id.Names(now.Text) {
			return repo.OpenBytes(found.Info, now.Text), nil
		}
	}
	blob, err := s.blob(found.id)
	if err != nil {
		return nil, err
	}
	return repo.OpenBytes(found.Info, blob.Content), nil
}

func (s *storage) Files() []string { return s.names }
