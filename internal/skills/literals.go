package skills

import (
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/refcheck/ref-check/internal/skills/sectionref"
	"github.com/refcheck/ref-check/internal/source"
)

// How far an emitting verb reaches, and the longest quoted line that is taken for output rather than for a remark.
const (
	verbReachChars = 100
	verbReachLines = 4
	longestQuote   = 200
)

var verbStems = []string{"render", "emit", "warn", "present", "report", "surfac", "not", "append"}

// literals returns the text that a page tells its reader to show the user.
func (p *page) literals() (literals []source.Span) {
	code := p.CodeSpans
	for line := range p.lines {
		onLine := code[:sort.Search(len(code), func(i int) bool { return code[i].Start > line.End })]
		code = code[len(onLine):]
		switch text := strings.TrimLeft(p.text(line), " \t"); {
		case isLanguageSample(text) && len(onLine) > 1:
			literals = append(literals, onLine[1])
		case isQuotedOutput(text) && p.hasVerb(p.linesAbove(line)):
			literals = append(literals, source.Span{Start: line.End - len(strings.TrimLeft(text, "> ")), End: line.End})
		default:
			for _, span := range onLine {
				if isPhrase(p.text(span)) && p.hasVerb(p.wordsBefore(span, line)) {
					literals = append(literals, span)
				}
			}
		}
	}
	return literals
}

// linesAbove returns where a verb may introduce a quoted line.
func (p *page) linesAbove(line source.Span) source.Span {
	above := source.Span{Start: line.Start, End: line.Start}
	for range verbReachLines {
		above.Start = p.file.LineStart(max(0, above.Start-1))
	}
	return above
}

// wordsBefore returns where a verb may introduce a code span. Its first word is whole.
func (p *page) wordsBefore(code, line source.Span) source.Span {
	start := code.Start
	for range len("`") + verbReachChars {
		_, size := utf8.DecodeLastRuneInString(p.prose[line.Start:start])
		start -= size
	}
	for limit := max(line.Start, start-len("presenting")); start > limit && isWordByte(p.prose[start-1]); {
		start--
	}
	return source.Span{Start: start, End: code.Start}
}

// isLanguageSample is true of a line such as "- `language: en`: `Done`".
func isLanguageSample(line string) bool {
	rest, ok := strings.CutPrefix(strings.TrimLeft(line, "-*+ "), "`language: ")
	_, rest, _ = strings.Cut(rest, "`")
	return ok && strings.HasPrefix(rest, ": `")
}

func isQuotedOutput(line string) bool {
	quote := strings.TrimLeft(line, "> ")
	return strings.HasPrefix(line, ">") && quote != "" && utf8.RuneCountInString(quote) <= longestQuote &&
		!strings.Contains(quote, "**") && !strings.Contains(quote, "](")
}

func isPhrase(code string) bool {
	code = strings.TrimSpace(code)
	return strings.ContainsAny(code, " \n") && !strings.HasPrefix(code, sectionref.Sign)
}

// hasVerb reports whether a span holds a verb that shows the user something.
func (p *page) hasVerb(span source.Span) bool {
	for at := span.Start; at < span.End; at++ {
		start := at
		for at < span.End && isWordByte(p.prose[at]) {
			at++
		}
		if word := p.prose[start:at]; len(word) >= len("emit") && isEmittingVerb(word) && isUsedAsVerb(p.prose[:start], word, p.prose[at:]) {
			return true
		}
	}
	return false
}

func isWordByte(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' }

// isUsedAsVerb rules out "is present", and "warning" or "rendering" other than directly before the text.
func isUsedAsVerb(left, word, right string) bool {
	if word == "present" {
		return !slices.ContainsFunc([]string{" is ", " are ", " when ", " if "}, func(cue string) bool { return strings.HasSuffix(left, cue) })
	}
	right = strings.TrimLeft(right, "*: ")
	return !strings.HasSuffix(word, "ing") || strings.HasPrefix(right, "\n") || strings.HasPrefix(right, "`")
}

// isEmittingVerb is asked of every word of four letters or more, so it first looks at two of them.
func isEmittingVerb(word string) bool {
	for _, stem := range verbStems {
		if stem[0] == word[0]|0x20 && stem[2] == word[2]|0x20 {
			ending, ok := strings.CutPrefix(strings.ToLower(word), stem)
			if ok && slices.Contains([]string{"", "s", "e", "es", "ed", "ted", "ing", "ting"}, ending) {
				return true
			}
		}
	}
	return false
}

// checkLiteral returns the entry for a literal that has a phase's number and no phase's name.
func (t *treeLint) checkLiteral(p *page, span source.Span) (Entry, bool) {
	literal := p.text(span)
	shown, placeholders := splitPlaceholders(literal)
	identifiers := t.phases.identifiers(shown)
	if len(identifiers) == 0 || t.phases.holdsName(fold(literal)) || slices.ContainsFunc(placeholders, asksForName) {
		return Entry{}, false
	}
	class, bare := BareOutput, shown[identifiers[0].Start:identifiers[0].End]
	detail := fmt.Sprintf("`%s` shows %s with no phase name", strings.Join(strings.Fields(literal), " "), bare)
	if t.isExemplar(p, span.Start) {
		class, detail = BareOutputDemoted, detail+", but it is a configured exemplar"
	}
	return p.entry(class, span, detail), true
}

// splitPlaceholders separates what is shown as it stands from each <placeholder>, which is filled in first.
func splitPlaceholders(literal string) (shown string, placeholders []string) {
	var text strings.Builder
	for {
		left, rest, _ := strings.Cut(literal, "<")
		placeholder, right, closed := strings.Cut(rest, ">")
		if !closed {
			return text.String() + literal, placeholders
		}
		text.WriteString(left + "<>")
		literal = right
		placeholders = append(placeholders, placeholder)
	}
}

// asksForName is true of <name> and <phase name>, but not of <file name>.
func asksForName(placeholder string) bool {
	placeholder = strings.ToLower(placeholder)
	holds := func(word string) bool { return strings.Contains(placeholder, word) }
	return placeholder == "name" || placeholder == "title" || placeholder == "phase" ||
		(holds("phase") || holds("step")) && (holds("name") || holds("title"))
}
