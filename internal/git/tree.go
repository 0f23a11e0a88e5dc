package git

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
)

// The modes of what is not a plain file.
const (
	ModeFolder    = "40000"
	ModeSymlink   = "120000"
	ModeSubmodule = "160000"
)

// Entries lists a tree object, one level deep.
func (o Object) Entries() []TreeEntry {
	var entries []TreeEntry
	idSize := len(o.ID) / 2
	for rest := o.Content; o.Type == "tree"; { // MODE SP NAME NUL ID
		details, after, _ := bytes.Cut(rest, []byte{0})
		if len(after) < idSize {
			break
		}
		mode, name, _ := bytes.Cut(details, []byte{' '})
		entries = append(entries, TreeEntry{string(bytes.TrimLeft(mode, "0")), ObjectID(hex.EncodeToString(after[:idSize])), string(name)})
		rest = after[idSize:]
	}
	return entries
}

// Names reports whether id is that of a blob with exactly this content.
func (id ObjectID) Names(content []byte) bool {
	hash := sha1.New()
	if len(id) == 2*sha256.Size {
		hash = sha256.New()
	}
	hash.Write(fmt.Appendf(nil, "blob %d\x00", len(content)))
	hash.Write(content)
	return hex.EncodeToString(hash.Sum(nil)) == string(id)
}
