//go:build !cgo

package treesitter

import (
	"testing"

	"github.com/refcheck/ref-check/internal/source"
)

func TestNoLanguageIsKnownWithoutCgo(t *testing.T) {
	if language := Backend(&source.File{Path: "a.js"}); language != nil || Available {
		t.Errorf("got %v, and Available is %v", language, Available)
	}
}
