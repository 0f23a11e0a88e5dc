package repo

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"
)

// Overlay holds the bytes of files that are not saved, by absolute path.
type Overlay map[string][]byte

// Cover makes the repository read an overlay's files in place of the disk's. They need not be on disk at all.
// It must be called before anything is read. Files outside the repository are passed over.
func (r *Repository) Cover(overlay Overlay) {
	if len(overlay) == 0 {
		return
	}
	storage := overlaid{r.Storage, map[string][]byte{}, map[string]map[string]Info{}}
	for abs, content := range overlay {
		if name, inside := r.Name(abs); inside && name != "." {
			storage.add(name, content)
		}
	}
	r.Storage, r.unsaved = storage, storage.files
}

type overlaid struct {
	Storage
	files map[string][]byte
	// folders holds the entries that the files add to each folder.
	folders map[string]map[string]Info
}

func (o overlaid) add(name string, content []byte) {
	o.files[name] = content
	for info := (Info{Base: path.Base(name), Bytes: int64(len(content))}); name != "."; {
		name = path.Dir(name)
		if o.folders[name] == nil {
			o.folders[name] = map[string]Info{}
		}
		o.folders[name][info.Base] = info
		info = Info{Base: path.Base(name), Type: fs.ModeDir}
	}
}

func (o overlaid) Open(name string) (fs.File, error) {
	if content, unsaved := o.files[name]; unsaved {
		return OpenBytes(Info{Base: path.Base(name)}, content), nil
	}
	return o.Storage.Open(name)
}

func (o overlaid) Stat(name string) (fs.FileInfo, error) {
	if info, added := o.folders[path.Dir(name)][path.Base(name)]; added {
		return info, nil
	}
	return o.Storage.Stat(name)
}

func (o overlaid) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := o.Storage.ReadDir(name)
	if o.folders[name] == nil || err != nil && !IsAbsent(err) {
		return entries, err
	}
	for _, info := range o.folders[name] {
		if at, listed := searchEntries(entries, info.Base); !listed {
			entries = slices.Insert(entries, at, fs.FileInfoToDirEntry(info))
		}
	}
	return entries, nil
}

func searchEntries(entries []fs.DirEntry, base string) (int, bool) {
	return slices.BinarySearchFunc(entries, base, func(entry fs.DirEntry, base string) int { return strings.Compare(entry.Name(), base) })
}

// Info is the fs.FileInfo of something that is not on disk.
type Info struct {
	Base  string
	Type  fs.FileMode
	Bytes int64
}

// Name returns the last part of the name.
func (i Info) Name() string { return i.Base }

// Size returns the length of the content.
func (i Info) Size() int64 { return i.Bytes }

// Mode returns the type, with no permissions.
func (i Info) Mode() fs.FileMode { return i.Type }

// ModTime returns the zero time.
func (Info) ModTime() time.Time { return time.Time{} }

// IsDir reports whether this is a folder.
func (i Info) IsDir() bool { return i.Type.IsDir() }

// Sys returns nil.
func (Info) Sys() any { return nil }

// OpenBytes returns content as an open file.
func OpenBytes(info Info, content []byte) fs.File {
	info.Bytes = int64(len(content))
	return memoryFile{bytes.NewReader(content), info}
}

type memoryFile struct {
	*bytes.Reader
	info Info
}

func (f memoryFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (memoryFile) Close() error                 { return nil }
