//go:build !cgo

package treesitter

import (
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/source"
)

// Available reports whether this build has the grammars.
const Available = false

// Backend returns nil, since this build has no grammars.
func Backend(*source.File) *attach.Language { return nil }
