package fix_test

import (
	"testing"

	"github.com/refcheck/ref-check/internal/testkit"
)

func TestOffersForAReusedNumber(t *testing.T) {
	const one, rival = "llp/0001-tokens.md", "llp/0001-keys.md"
	const repaired = "repointed: LLP 0002!"
	first := testkit.Files{one: tokensPage}
	cite := testkit.Files{"a.txt": "¶ LLP 1\n"}
	reuse := func(page string) testkit.Files {
		return testkit.Files{one: gone, "llp/0002-tokens.md": tokensPage, rival: page}
	}
	swap := reuse(keysPage)
	testOffers(t, []offerCase{
		{name: "written before", history: history{first, cite, swap}, want: repaired},
		{name: "written after", history: history{first, swap, cite, {}}},
		{name: "not yet committed", history: history{first, {one: gone, "llp/0002-tokens.md": tokensPage, rival: keysPage, "a.txt": "¶ LLP 1\n"}}},
		{name: "one line before and one after", history: history{first, cite, swap, {"a.txt": "¶ LLP 1\n\nmore\n\n¶ LLP 1\n"}, {}}, want: repaired},
		{
			name:    "written after, in a file that was once deleted",
			history: history{first, {"a.txt": "other\n"}, {"a.txt": gone}, swap, cite, {"a.txt": "  ¶ LLP 1\n"}},
		},
		{name: "the old one was a folder", history: history{{"llp/0001-tokens/README.md": tokensPage}, cite, {"llp/0001-tokens/README.md": gone, rival: keysPage, "llp/0002-b.md": "# Credentials\n\n## Rotation" + hourly}}},
		{name: "the rule is off", history: history{first, cite, swap, {".ref-check.yml": "rules:\n  repointed: off\n"}}},
		{name: "still claimed twice", history: history{first, cite, swap, {"llp/0001-cache.md": cachePage}}},
		{name: "the new one is superseded", history: history{first, cite, reuse("# Keys\n\n**Status:** Superseded\n")}, want: repaired},
		{name: "the new one is tombstoned", history: history{first, cite, reuse("# Keys\n\n**Status:** Tombstoned\n")}, want: repaired},
		{
			name: "the new one lacks the section", want: "missing-anchor: LLP 0002#rotation!, LLP 0001#revocation",
			history: history{first, {"a.txt": "¶ LLP 1#rotation\n"}, swap},
		},
		{name: "the old one has gone", history: history{first, cite, {one: gone, rival: keysPage}}},
		{name: "the old one has gone since the base", history: history{first, cite, {one: gone, rival: keysPage}}, base: "HEAD", want: "repointed:"},
		{name: "written before any had the number", history: history{cite, first, swap}, base: "HEAD", want: "repointed: LLP 0002"},
		{name: "only the slug is the same", history: history{first, cite, {one: gone, "llp/0002-tokens.md": cachePage, rival: keysPage}}, want: repaired},
		{
			name:    "neither title nor slug is the same",
			history: history{first, cite, {one: gone, "llp/0002-b.md": "# Credentials\n\n## Rotation" + hourly, rival: keysPage}},
		},
		{
			name: "only a new title and slug", base: "HEAD",
			history: history{first, cite, {one: gone, "llp/0001-b.md": "# Credentials\n\n## Rotation" + hourly}},
		},
		{
			name: "a name with no slug", want: repaired,
			history: history{{"llp/0001.md": tokensPage}, cite, {"llp/0001.md": keysPage, "llp/0002.md": tokensPage}},
		},
		{
			name:    "no slug is not the same slug",
			history: history{{"llp/0001.md": tokensPage, "llp/0002.md": cachePage}, cite, {"llp/0001.md": gone, rival: keysPage}},
		},
		{
			name: "its title went to another document",
			history: history{
				{rival: keysPage}, {rival: gone, one: tokensPage}, cite,
				{one: "# Credentials" + hourly, "llp/0002-b.md": "# Tokens" + cached},
			},
		},
		{
			name: "an indent does not give it a new meaning",
			history: history{
				first, cite, swap, {"a.txt": "  ¶ LLP 1\n"},
				{rival: gone, "llp/0003-keys.md": keysPage, "llp/0001-cache.md": cachePage},
			},
		},
	})
}

func TestOffersForANumberThatTwoDocumentsHad(t *testing.T) {
	const one, rival, line = "llp/0001-tokens.md", "llp/0001-keys.md", "¶ LLP 1\n"
	const repaired, doubtful = "repointed: LLP 0002!", "repointed: LLP 0002"
	both := testkit.Files{one: tokensPage, rival: keysPage}
	renumber := testkit.Files{one: gone, "llp/0002-tokens.md": tokensPage}
	testOffers(t, []offerCase{
		{name: "it came with the one that left", history: history{{rival: keysPage}, {one: tokensPage, "a.txt": line}, renumber}, base: "HEAD", want: repaired},
		{name: "it came with the one that stayed", history: history{{one: tokensPage}, {rival: keysPage, "a.txt": line}, renumber}, base: "HEAD"},
		{name: "it came with both", history: history{{one: tokensPage, rival: keysPage, "a.txt": line}, renumber}, base: "HEAD", want: doubtful},
		{name: "it came with neither", history: history{{rival: keysPage}, {one: tokensPage}, {"a.txt": line}, renumber}, base: "HEAD", want: doubtful},
		{name: "it came with an edit", history: history{both, {one: tokensPage + "More.\n", "a.txt": line}, renumber}, base: "HEAD", want: doubtful},
		{name: "a doubt needs a base", history: history{both, {"a.txt": line}, renumber}},
		{
			name: "both left", base: "HEAD", want: "repointed: LLP 0003",
			history: history{both, {"a.txt": line}, {
				one: gone, rival: gone, "llp/0002-tokens.md": tokensPage, "llp/0003-keys.md": keysPage, "llp/0001-cache.md": cachePage,
			}},
		},
		{name: "only the one that stayed had the section", history: history{both, {"a.txt": "¶ LLP 1#revocation\n"}, renumber}, base: "HEAD"},
		{
			name: "only the one that left had the section", want: "repointed: LLP 0002#rotation!",
			history: history{both, {"a.txt": "¶ LLP 1#rotation\n"}, renumber, {rival: keysPage + "## Rotation\n"}},
		},
	})
}

func TestANumberThatMeansAnotherDocumentIsNotOffered(t *testing.T) {
	first := testkit.Files{"docs/adr/0001-tokens.md": tokensPage, "pay/docs/adr/0002-cache.md": cachePage, "pay/a.txt": "¶ ADR-1\n"}
	swap := testkit.Files{"docs/adr/0001-tokens.md": gone, "docs/adr/0002-tokens.md": tokensPage, "docs/adr/0001-keys.md": keysPage}
	testOffers(t, []offerCase{{name: "in a package", history: history{first, swap}, base: "HEAD", want: "repointed: docs/adr/0002-tokens.md!"}})
}
