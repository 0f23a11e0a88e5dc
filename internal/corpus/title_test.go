package corpus

import "testing"

func TestSplitTitle(t *testing.T) {
	for title, want := range map[string][2]string{
		"LLP 0042: Tokens":    {"0042", "Tokens"},
		"llp-42 — Tokens":     {"42", "Tokens"},
		"17. Tokens":          {"17", "Tokens"},
		"17.Tokens":           {"17", "Tokens"},
		"LLP 7.1":             {"7.1", ""},
		"LLP 3: 3D rendering": {"3", "3D rendering"},
		"3D rendering":        {"", "3D rendering"},
		"LLPs in practice":    {"", "LLPs in practice"},
	} {
		if number, words := SplitTitle(title, "LLP"); [2]string{number, words} != want {
			t.Errorf("%q gives %q and %q, want %q", title, number, words, want)
		}
	}
}
