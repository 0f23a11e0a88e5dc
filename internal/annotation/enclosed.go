package annotation

import "strings"

// quotes pair what may open a target with what then closes it.
var quotes = [...][2]string{
	{"`", "`"}, {`"`, `"`}, {"'", "'"}, {"“", "”"}, {"‘", "’"}, {"«", "»"}, {"「", "」"}, {"（", "）"},
	{"<", ">"}, {"(", ")"}, {"[[", "]]"}, {"[", "]"}, {"{", "}"}, {"**", "**"}, {"*", "*"},
}

// quoteAt returns the quote or bracket that starts text, and its partner. Both are empty if there is none.
func quoteAt(text string) (opener, closer string) {
	if text == "" || isASCIILetter(rune(text[0])) {
		return "", ""
	}
	for _, pair := range quotes {
		if strings.HasPrefix(text, pair[0]) {
			return pair[0], pair[1]
		}
	}
	return "", ""
}

// maxQuotes is how deep quotes and brackets may nest around a target.
const maxQuotes = 3

// cite reads the target at the start of text, and reports false if there is nothing there that is ours.
func (g *Grammar) cite(text string) (parsedTarget, bool) {
	return g.citeEnclosed(text, false, maxQuotes)
}

func (g *Grammar) citeEnclosed(text string, quoted bool, depth int) (parsedTarget, bool) {
	if cited, ok := g.citeUnderscored(text); ok {
		return cited, true
	}
	opener, closer := quoteAt(text)
	if opener == "" || depth == 0 {
		return g.citeBare(text, quoted)
	}
	if cited, ok := g.citeLink(text, depth-1); ok {
		return cited, true
	}
	inside, after, closed := strings.Cut(text[len(opener):], closer)
	trimmed := trimBlanks(inside)
	cited, ok := g.citeEnclosed(trimmed, closed && !strings.ContainsAny(opener, "([{*"), depth-1)
	if !ok {
		return parsedTarget{}, false
	}
	fills := closed && trimBlanks(trimmed[cited.end:]) == ""
	cited.shift(len(opener) + len(inside) - len(trimmed))
	if !fills {
		cited.closer = closer
		return cited, true
	}
	cited.end = len(text) - len(after)
	return withAnchor(cited, text), true
}

// citeUnderscored reads a target in "_emphasis_". Names start with underscores too, as "_docs/a.md" and "__init__.py" do.
func (g *Grammar) citeUnderscored(text string) (parsedTarget, bool) {
	inside := strings.TrimLeft(text, "_")
	marks := text[:len(text)-len(inside)]
	if marks == "" {
		return parsedTarget{}, false
	}
	for at := range inside {
		if !closesAt(inside, at, marks) {
			continue
		}
		cited, ok := g.citeBare(inside[:at], false)
		fills := cited.end == at
		cited.shift(len(marks))
		if !fills {
			cited.closer = marks
			return cited, ok && cited.isCertain() && cited.target.Kind == Numbered
		}
		cited.end += len(marks)
		return withAnchor(cited, text), ok && cited.isCertain()
	}
	return parsedTarget{}, false
}

// citeLink reads a Markdown link. Its address is the target, unless that is a URL and its text can be checked instead.
func (g *Grammar) citeLink(text string, depth int) (parsedTarget, bool) {
	words, rest, isLink := strings.Cut(text, "](")
	if !isLink || text[0] != '[' || strings.Contains(words, "]") {
		return parsedTarget{}, false
	}
	address, closed := cutAtUnopened(rest, new(int))
	if !closed {
		return parsedTarget{}, false
	}
	named, isNamed := g.citeEnclosed(words[1:], false, depth)
	isNamed = isNamed && named.isCertain() && named.target.Kind == Numbered
	cited, ok := g.citeEnclosed(address, true, depth)
	switch {
	case ok && cited.malformed == "" && (cited.target.Kind != URL || !isNamed):
		cited.shift(len(text) - len(rest))
		if isNamed {
			cited.label = &Label{named.target, named.targetSpan.Shift(1), named.anchor, named.form}
		}
	case isNamed:
		cited = named
		cited.shift(1)
	default:
		return parsedTarget{}, false
	}
	cited.end, cited.closer = len(text)-len(rest)+len(address)+1, ""
	cited.inLink = true
	return withAnchor(cited, text), true
}
