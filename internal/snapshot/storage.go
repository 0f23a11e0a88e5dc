package snapshot

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/refcheck/ref-check/internal/git"
)

// storage serves a commit as a repo.Storage.
type storage struct {
	objects *git.Objects
	nodes   map[string]*node
}

// node is a file, link or folder. It is its own fs.FileInfo.
type node struct {
	name     string
	mode     fs.FileMode
	id       git.ObjectID
	size     int64
	children []fs.DirEntry
}

func (n *node) Name() string       { return n.name }
func (n *node) Size() int64        { return n.size }
func (n *node) Mode() fs.FileMode  { return n.mode }
func (n *node) ModTime() time.Time { return time.Time{} }
func (n *node) IsDir() bool        { return n.mode.IsDir() }
func (n *node) Sys() any           { return nil }

func newStorage(objects *git.Objects, entries []git.TreeEntry) *storage {
	s := &storage{objects, map[string]*node{".": {name: ".", mode: fs.ModeDir}}}
	for _, entry := range entries {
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
	added := &node{name: path.Base(name), mode: mode, id: id}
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
	if found := s.nodes[name]; found != nil && found.mode != fs.ModeSymlink {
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
	case found.mode != fs.ModeSymlink:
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
	if link == nil || link.mode != fs.ModeSymlink {
		return "", fs.ErrInvalid
	}
	blob, err := s.objects.Read(string(link.id))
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
	opened := &file{info: *s.nodes[name]}
	if !opened.info.IsDir() {
		blob, err := s.objects.Read(string(opened.info.id))
		if err != nil {
			return nil, err
		}
		opened.Reset(blob.Content)
		opened.info.size = opened.Size()
	}
	return opened, nil
}

type file struct {
	bytes.Reader
	info node
}

func (f *file) Stat() (fs.FileInfo, error) { return &f.info, nil }
func (f *file) Close() error               { return nil }
