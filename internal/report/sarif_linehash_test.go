package report

import (
	"fmt"
	"strings"
	"testing"
)

// The right values are what upload-sarif, of github/codeql-action 4.36, computes for these files.
func TestLineHashesAreGitHubs(t *testing.T) {
	for _, test := range []struct {
		name, text string
		want       []string
	}{
		{"empty", "", []string{"c129715d7a2bc9a3:1"}},
		{"spacing", "\ta = 1\r\nb \r \nc", []string{"50149c810faecc8d:1", "b0367d257df6d03c:1", "1c206f60a702cfe8:1", "188ff2f224477a1e:1"}},
		{"a BOM and a surrogate pair", "\ufeffé😀\n", []string{"47e9f3771da8aece:1", "c129715d7a2bc9a3:1"}},
		{"bad bytes", "\xe2\x82a\xff", []string{"af9d7fb0feeec1b2:1"}},
		{"lines that are alike", strings.Repeat(strings.Repeat("x", 100)+"\n", 2), []string{"52b56201ffb58620:1", "52b56201ffb58620:2", "c129715d7a2bc9a3:1"}},
	} {
		if got := lineHashes([]byte(test.text)); fmt.Sprint(got) != fmt.Sprint(test.want) {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}
