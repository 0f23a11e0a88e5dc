package mcp

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestPagesHoldEveryEntryOfEveryListOnce(t *testing.T) {
	text := strings.Repeat("回転", 5000) + strings.Repeat("a \"line\"\n", 3000)
	first, second := pieces(text), slices.Repeat([]string{strings.Repeat("x", 700)}, 40)
	var firstSeen, secondSeen []string
	for offset, more := 0, true; more; {
		pages := newPager("", offset)
		some, others := pages.take(first, same), pages.take(second, same)
		if size := len(strings.Join(slices.Concat(some, others), "")); size == 0 || size > pageBytes {
			t.Fatalf("the page at %d has %d bytes", offset, size)
		}
		firstSeen, secondSeen = append(firstSeen, some...), append(secondSeen, others...)
		offset = pages.page(nil).NextOffset
		more = offset > 0
	}
	if strings.Join(firstSeen, "") != text || !slices.Equal(secondSeen, second) {
		t.Error("the pages do not add up to the lists")
	}
	if slices.ContainsFunc(first, func(piece string) bool { return !utf8.ValidString(piece) }) {
		t.Error("a character is cut in two")
	}
}
