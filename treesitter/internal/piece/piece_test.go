package piece

import (
	"strings"
	"testing"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/text/comment"
)

var slashes = &attach.Language{
	LineComments:  []string{"//"},
	BlockComments: []comment.Pair{{Open: "/*", Close: "*/", Nested: true}},
	Closers:       []string{"#endif"},
}

// excerptAtMark returns what is parsed for the word HERE.
func excerptAtMark(divider Divider, text string) string {
	offset := strings.Index(text, "HERE")
	return string(divider.TopLevelAt(offset).Innermost(offset).Excerpt([]byte(text)).Text)
}

func TestSkimmerKeepsOnlyWhatIsAround(t *testing.T) {
	for _, test := range []struct {
		name       string
		dialect    *Dialect
		text, want string
	}{
		{"other items", Rust, "fn a() {}\n// HERE\nfn b() {\n  one();\n}\nfn c() {}\n", "\n// HERE\nfn b() {\n}"},
		{"other statements", Rust, "fn a() {\n  one();\n  // HERE\n  two();\n  three();\n}\n", "fn a() {\n  // HERE\n  two();\n}\n"},
		{"carriage returns", TypeScript, "a();\r\n// HERE\r\nb();\r\nc();", "\n// HERE\nb();"},
		{"no semicolons", JavaScript, "a = 1\nconst HERE = 'b'\nreturn c", "\nconst HERE = 'b'"},
		{"a line that ends in no value", JavaScript, "a()\nif (b)\nreturn c +\nawait HERE\nlet d", "\nif (b)\nreturn c +\nawait HERE"},
		{"the middles of comments", TypeScript, "// some words that no parser needs\n/* a\n * and some more of them\n */\nHERE();", "// ss\n/* a\n */\nHERE();"},
		{"a comment that nests", Rust, "/* a /*\n */ and some more words\n*/\nHERE();", "/* a /*\n */ and some more words\n*/\nHERE();"},
		{"no cut in a template", JavaScript, "a();\nb(`\n${c}d();\nHERE();\n`);\ne();", "\nb(`\n${c}d();\nHERE();\n`);"},
		{"a regex is not a string", JavaScript, "if (a) /`/.b();\nHERE();\nc(`;`);", "\nHERE();"},
		{"a division is not a regex", TypeScript, "a(b! / 2);\nHERE(1 / 2);\nc();", "\nHERE(1 / 2);"},
		{"no cut before else", TypeScript, "if (a) b();\nelse HERE();\nc();", "if (a) b();\nelse HERE();"},
		{"JSX ends the skim", JavaScript, "a();\nb(<p>it's</p>);\nHERE();\nc();", "\nb(<p>it's</p>);\nHERE();\nc();"},
		{"a stray bracket ends the skim", Rust, "a();\nb(];\nHERE();\nc();", "\nb(];\nHERE();\nc();"},
		{"a C declaration goes on", C, "struct {}\nHERE;\n\nint b;", "struct {}\nHERE;"},
		{"an unbalanced branch", C, "#if A\nvoid a() {\n#else\nvoid b() {\n#endif\n}\n\nint HERE;\n\nint c;", "\n\nint HERE;"},
	} {
		if got := excerptAtMark(NewSkimmer([]byte(test.text), slashes, test.dialect, 1), test.text); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestSequenceCutsOnlyWhereTheParserAgrees(t *testing.T) {
	const text = "a = '\n\ntext'\n\nc = 1\n\n  indented\n\nHERE\n\nlast\n"
	sequence := &Sequence{Text: []byte(text), Language: slashes, Grain: 1, EndsInCode: func(p *Piece) bool {
		return strings.Count(text[p.Start:p.End], "'")%2 == 0
	}}
	if got, want := excerptAtMark(sequence, text), "\n\nHERE"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got, want := sequence.TopLevelAt(0).End, strings.Index(text, "\n\nc = 1"); got != want {
		t.Errorf("the first piece ends at %d, want %d", got, want)
	}
}
