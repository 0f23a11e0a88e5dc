package attach

import (
	"strings"
	"testing"

	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/comment"
)

var (
	braces   = &Language{LineComments: []string{"//"}, BlockComments: []comment.Pair{{Open: "/*", Close: "*/"}}, Splices: true}
	nesting  = &Language{LineComments: []string{"//"}, BlockComments: []comment.Pair{{Open: "/*", Close: "*/", Nested: true}}}
	indented = &Language{LineComments: []string{"#"}, Indented: true}
	modular  = &Language{LineComments: []string{"//"}, BlockComments: []comment.Pair{comment.Stars}, PlainComments: true, PlainImport: importLength}
	worded   = &Language{LineComments: []string{"#"}, Closers: []string{"end"}, Unscreened: []string{"=begin"}}
)

func importLength(text []byte) int {
	if strings.HasPrefix(string(text), "import") {
		return len("import")
	}
	return 0
}

func TestScreenPassesOnlyWhatCannotBeAnOrphan(t *testing.T) {
	for _, test := range []struct {
		language *Language
		text     string
		want     bool
	}{
		{braces, "a\n// @ref\n// more\n/* and more */\nb", true},
		{braces, "a\r\n// @ref\r\nb", true},
		{braces, "a // @ref\n\nb", true},
		{braces, "// @ref\n\nb", true},
		{braces, "a\n/*\n@ref\n\n*/\nb", true},
		{braces, "a\n// @ref\n\nb", false},
		{braces, "a\n// @ref\n", false},
		{braces, "{\n// @ref\n}", false},
		{braces, "a\n/*\n// @ref\nprose\n*/\n\nb", false},
		{braces, "a\n/* other */ // @ref\n\nb", false},
		{braces, "a\n// @ref \\\nstill the comment\n\nb", false},
		{braces, "a\n// comment \\\n@ref\n\nb", false},
		{nesting, "a\n/* /* */ @ref\nprose */\n\nb", false},
		{nesting, "a\n// @ref\n/* /* */ */\nb", true},
		{modular, "/* a */\n/*\n@ref\n*/\n\nb", true},
		{modular, "import\n// one\n// two\n// @ref\n\nb", true},
		{modular, "import\n// @ref\n// ---\n\nb", true},
		{modular, "import\n// one\n\n// two\n// @ref\n\nb", false},
		{modular, "// one\nimport\n// two\n// @ref\n\nb", false},
		{modular, "import\na\n// one\n// two\n// @ref\n\nb", false},
		{indented, "if a:\n  # @ref\n  b", true},
		{indented, "if a:\n  b\n  # @ref\nc", false},
		{worded, "a\n# @ref\nending", true},
		{worded, "a\n# @ref\nend", false},
		{worded, "a\n=begin\n@ref\n=end\n", false},
	} {
		screen := NewScreen(test.language, &source.File{Text: []byte(test.text)})
		if got := screen.Passes(strings.Index(test.text, "@ref")); got != test.want {
			t.Errorf("%q: got %v, want %v", test.text, got, test.want)
		}
	}
}

func TestCommentLength(t *testing.T) {
	const uncertain = -1
	for _, test := range []struct {
		language *Language
		text     string
		want     int
	}{
		{braces, "a // b", 0},
		{braces, "// a\r\nb", 4},
		{braces, "// a\\\nb\nc", 7},
		{nesting, "// a\\\nb\nc", 5},
		{braces, "/*/ /* */ */", 9},
		{nesting, "/*/ /* */ */", 12},
		{nesting, "/* /*/ */", uncertain},
		{worded, "=begin\n=end\n", uncertain},
	} {
		got, certain := test.language.CommentLength([]byte(test.text))
		if !certain {
			got = uncertain
		}
		if got != test.want {
			t.Errorf("%q: got %d, want %d", test.text, got, test.want)
		}
	}
}
