package attach

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/refcheck/ref-check/internal/source"
)

// scripted is a tree that finds comments by pattern and gives the same surroundings for all of them.
type scripted struct {
	text   []byte
	around Surroundings
}

var anyComment = regexp.MustCompile(`//.*|(?s:/\*.*?\*/)`)

func (s scripted) RegionAt(offset int) Region {
	for _, match := range anyComment.FindAllIndex(s.text, -1) {
		if span := (source.Span{Start: match[0], End: match[1]}); span.Contains(offset) {
			return Region{Kind: InComment, Span: span}
		}
	}
	return Region{}
}

func (s scripted) Around(source.Span) Surroundings { return s.around }
func (scripted) Outline() ([]Construct, bool)      { return nil, true }
func (scripted) Close()                            {}

func bind(text string, around Surroundings) Binding {
	around.NextNamed = func() *Construct { return around.Next.Construct }
	language := &Language{JSDoc: true, Parse: func(file *source.File) Tree { return scripted{file.Text, around} }}
	return NewBinder(language, &source.File{Text: []byte(text)}).Bind(strings.Index(text, "@ref"))
}

func TestTheFirstRowThatFitsDecides(t *testing.T) {
	outer, next := &Construct{Kind: Type, Name: "Outer"}, &Code{Construct: &Construct{Kind: Function, Name: "next"}}
	for _, test := range []struct {
		text   string
		around Surroundings
		want   string
	}{
		{"@ref", Surroundings{}, "none"},
		{"/**\n * @file\n * @ref\n */\nb", Surroundings{Next: next}, "file"},
		{"/**\n * @typedef {{a: 1}} A\n * @ref\n * @callback B\n */", Surroundings{Enclosing: outer}, "construct type Outer.B"},
		{"a // @ref\nb", Surroundings{SameLine: &Code{}, Next: next, Enclosing: outer}, "statement type Outer"},
		{"// @ref\nb", Surroundings{Preamble: AfterNothing, Next: next}, "construct function next"},
		{"// @ref\nb", Surroundings{Preamble: AfterNothing, Next: &Code{Construct: outer, Import: true}}, "file"},
		{"// @ref\n\nb", Surroundings{Preamble: AfterNothing, Next: next}, "file"},
		{"// @ref\n// more\nb", Surroundings{Next: next}, "construct function next"},
		{"// @ref\n\n", Surroundings{Alone: true}, "statement"},
		{"// ━━━\n// @ref\n\nb", Surroundings{Next: next}, "section"},
		{"// @ref\n// MARK: b\n\nb", Surroundings{Next: next}, "section"},
		{"// One line,\n// and two.\n// @ref\n\nb", Surroundings{Preamble: AfterImports, Next: next}, "file"},
		{"// One line.\n// @ref\n// A gloss.\n\nb", Surroundings{Preamble: AfterImports, Next: next}, "orphan blank-line function next"},
		{"// @ref\n\nb", Surroundings{Doubtful: true, Next: next}, "none"},
		{"// @ref\n// func gone() {\n\nb", Surroundings{Next: next}, "orphan commented-out-code function next"},
		{"// @ref\n}", Surroundings{Enclosing: outer}, "orphan type Outer end-of-block"},
		{"// @ref\n", Surroundings{TopLevel: true}, "orphan end-of-file"},
	} {
		binding := bind(test.text, test.around)
		all := fmt.Sprint(binding.Attachment, " ", binding.Construct, " ", binding.Cause, " ", binding.Intended)
		if got := strings.Join(strings.Fields(strings.ReplaceAll(all, "<nil>", "")), " "); got != test.want {
			t.Errorf("%q: got %q, want %q", test.text, got, test.want)
		}
	}
}

func TestABlockStopsAtBlankLinesAndAtTrailingComments(t *testing.T) {
	for text, want := range map[string]string{
		"// a\n\n// b\n/* @ref */ // c\n// d\n\n// e": "// b\n/* @ref */ // c\n// d",
		"x // a\n// @ref\ny":                          "// @ref",
		"x /* a */ /* @ref */ // b\n// c":             "/* a */ /* @ref */ // b",
	} {
		block := bind(text, Surroundings{}).Block
		if got := text[block.Start:block.End]; got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
