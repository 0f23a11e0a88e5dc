package corpus

import (
	"path"
	"strings"
)

// Slug returns what follows the number in a document's file name, which renumbering leaves alone.
func Slug(name string) string {
	const digits = "0123456789"
	name = path.Base(name)
	return strings.TrimLeft(name[max(0, strings.IndexAny(name, digits)):], digits+".")
}
