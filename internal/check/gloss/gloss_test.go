package gloss_test

import (
	"testing"

	"github.com/refcheck/ref-check/internal/check/gloss"
)

func TestMismatched(t *testing.T) {
	section := []byte("## ROTATION\n\nA token is replaced when privileges change, and `revokeSession` is called. They throw otherwise.")
	for text, want := range map[string]bool{
		"animate the backdrop colour":        true,
		"the one row that they all paint in": false,
		"each row paints its backdrop":       true,
		"rotates credentials after login":    false,
		"drops stale sessions eagerly":       false,
		"calls issueToken before answering":  false,
		"backdrop colour":                    false,
		"背景色 を 動かす 方法 について":                  false,
		"": false,
	} {
		if got := gloss.Mismatched(text, section); got != want {
			t.Errorf("Mismatched(%q) = %v", text, got)
		}
	}
}
