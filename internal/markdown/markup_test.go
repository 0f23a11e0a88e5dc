package markdown

import (
	"slices"
	"strings"
	"testing"

	"github.com/refcheck/ref-check/internal/source"
)

// markupOf lists what a text holds. ´ stands for the backtick.
func markupOf(text string) (found []string) {
	text = strings.ReplaceAll(text, "´", "`")
	m := ParseMarkup([]byte(text))
	add := func(kind, value string) { found = append(found, kind+" "+strings.ReplaceAll(value, "`", "´")) }
	for _, section := range m.Sections {
		add("heading", section.Title)
	}
	for _, bold := range m.Bold {
		add("bold", bold.Text+" over "+strings.TrimSpace(text[bold.Block.Start:bold.Block.End]))
	}
	for _, span := range m.CodeSpans {
		add("code", text[span.Start:span.End])
	}
	for _, span := range m.Fences {
		add("fence", text[span.Start:span.End])
	}
	for _, at := range slices.Concat(m.Unclosed, m.StrayBackticks) {
		add("unpaired", text[at:])
	}
	return found
}

var markupExamples = map[string][]string{
	"**A ´b´** c\n\n- d\n\ne": {"bold A b over **A ´b´** c\n\n- d", "code b"},
	"- **A**\n  - b\n- c":     {"bold A over **A**\n  - b"},
	"<steps>\n## A\n</steps>": {"heading A"},
	"<!--\n## A\n-->":         nil,
	"´a \\´b\\´ c´":           {"code a \\´b\\´ c"},
	"´C:\\´ a":                {"code C:\\"},
	"´a\nb´ and \\´":          {"code a\nb"},
	"a ´b":                    {"unpaired ´b"},
	"´´´md\n´´´sh\n´´´\n# A\n´´´\n# B":    {"heading B", "fence ´´´md\n´´´sh\n´´´\n# A\n´´´\n"},
	"1. a\n   ~~~\n   **b**\n   ~~~\n":    {"fence    ~~~\n   **b**\n   ~~~\n"},
	"---\nname: a\n---\n´´´\n# A":         {"fence ´´´\n# A", "unpaired ´´´\n# A"},
	"´´´a´´´ b\n\n´´´sh\n# A\n´´´\n# B\n": {"heading B", "code a", "fence ´´´sh\n# A\n´´´\n"},
}

func TestParseMarkup(t *testing.T) {
	for text, want := range markupExamples {
		if got := markupOf(text); !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

// FuzzParseMarkup holds that every list of spans is in order and inside the text.
func FuzzParseMarkup(f *testing.F) {
	for text := range markupExamples {
		f.Add([]byte(strings.ReplaceAll(text, "´", "`")))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		m := ParseMarkup(text)
		lists := [][]source.Span{m.Fences, m.CodeSpans, m.Paragraphs}
		for _, bold := range m.Bold {
			lists = append(lists, []source.Span{bold.Block}, []source.Span{{Start: bold.Start, End: bold.Start + 1}})
		}
		for _, spans := range lists {
			end := 0
			for _, span := range spans {
				if span.Start < end || span.End < span.Start || span.End > len(text) {
					t.Fatalf("%v is out of place in %v", span, spans)
				}
				end = span.End
			}
		}
	})
}
