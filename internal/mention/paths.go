package mention

import (
	"bytes"
	"html"
	"iter"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/source"
)

// readAddresses adds the Markdown links that lead to a file.
func (t *Text) readAddresses() {
	texts := map[source.Span][]source.Span{}
	var addresses []source.Span
	for _, link := range t.links.All {
		if texts[link.Address] == nil {
			addresses = append(addresses, link.Address)
		}
		texts[link.Address] = append(texts[link.Address], link.Text)
	}
	for _, span := range addresses {
		m, ok := t.address(span)
		if !ok || t.isTaken(span.Start) || !t.finder.everyLink && !t.finder.isSought(m.Target.Name) {
			continue
		}
		m.LinkTexts = texts[span]
		t.follow(&m)
		t.Mentions = append(t.Mentions, m)
	}
	t.take(addresses)
}

func (f *Finder) isSought(name string) bool { return slices.Contains(f.extensions, path.Ext(name)) }

// address reads a link's address, and reports false for a URL or a template.
func (t *Text) address(span source.Span) (Mention, bool) {
	raw := string(t.Text[span.Start:span.End])
	beforeAnchor, anchor, _ := strings.Cut(raw, "#")
	written, _, _ := strings.Cut(beforeAnchor, "?")
	if first, _, _ := strings.Cut(written, "/"); strings.Contains(first, ":") || strings.HasPrefix(written, "//") || strings.ContainsAny(raw, "{}\n") {
		return Mention{}, false
	}
	m := Mention{
		IsAddress: true, Way: Way{Base: t.dir(), Own: true, Lead: leadOf(written)}, Named: t.Path,
		Span: span, HeadEnd: span.End, Raw: raw,
		Target: annotation.Target{Kind: annotation.Path, Name: written}, TargetSpan: source.Span{Start: span.Start, End: span.Start + len(written)},
		Anchor: annotation.Unescape(anchor), AnchorSpan: source.Span{Start: span.End - len(anchor), End: span.End},
		AnchorClause: source.Span{Start: span.Start + len(beforeAnchor), End: span.End},
	}
	if m.Way.Lead == "/" {
		m.Way.Base, m.Way.Own = ".", false
	}
	if written != "" {
		m.Named = path.Join(m.Way.Base, decodedPath(written))
	}
	return m, true
}

func leadOf(written string) string {
	for _, lead := range []string{"/", "./"} {
		if strings.HasPrefix(written, lead) {
			return lead
		}
	}
	return ""
}

// decodedPath undoes the escapes of Markdown, HTML and URLs.
func decodedPath(written string) string {
	return annotation.Unescape(html.UnescapeString(strings.ReplaceAll(written, `\`, "")))
}

// readPaths adds the paths in running text, and keeps later readers out of them and of URLs.
func (t *Text) readPaths() {
	t.take(t.urls())
	var words []source.Span
	for at := range occurrences(t.Text, ".") {
		length := t.finder.extensionAt(t.Text[at:])
		if length == 0 || t.isTaken(at) {
			continue
		}
		if word, ok := t.pathEndingAt(at, at+length); ok {
			words = append(words, word)
		}
	}
	for _, word := range words {
		if m, ok := t.path(word); ok {
			t.follow(&m)
			t.Mentions = append(t.Mentions, m)
		}
	}
	t.take(words)
}

// extensionAt measures the longest sought extension that starts text.
func (f *Finder) extensionAt(text []byte) (length int) {
	for _, extension := range f.extensions {
		if len(text) >= len(extension) && text[len(extension)-1] == extension[len(extension)-1] && string(text[:len(extension)]) == extension {
			length = max(length, len(extension))
		}
	}
	return length
}

// occurrences yields each offset at which text holds a word.
func occurrences(text []byte, word string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; ; from += len(word) {
			i := bytes.Index(text[from:], []byte(word))
			from += i
			if i < 0 || !yield(from) {
				return
			}
		}
	}
}

func (t *Text) urls() (spans []source.Span) {
	end := 0
	for at := range occurrences(t.Text, "://") {
		if at < end {
			continue
		}
		rest := t.Text[at:]
		end = len(t.Text)
		if i := bytes.IndexAny(rest, " \t\r\n\"'`<>)]"); i >= 0 {
			end = at + i
		}
		spans = append(spans, source.Span{Start: at, End: end})
	}
	return spans
}

// isWordRune leaves out the scripts that put no space between a word and its neighbour.
func isWordRune(r rune) bool {
	return unicode.IsDigit(r) || unicode.IsLetter(r) && (r <= unicode.MaxLatin1 || !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana))
}

func isPathRune(r rune) bool { return isWordRune(r) || strings.ContainsRune("/._-+%@", r) }

// pathEndingAt returns the word that ends with an extension, and false if it goes on or is part of a pattern.
func (t *Text) pathEndingAt(dot, end int) (source.Span, bool) {
	rest := t.restOfLine(end)
	if next, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, "._-")); isWordRune(next) && !strings.HasPrefix(rest, "--") || strings.HasPrefix(rest, "/") && isWordRune(next) {
		return source.Span{}, false
	}
	before := t.startOfLine(dot)
	outside := bytes.TrimRightFunc(before, isPathRune)
	word := before[len(outside):]
	if bytes.HasPrefix(word, []byte("//")) { // a comment's opener
		word = bytes.TrimLeft(word, "/")
	}
	word = bytes.TrimPrefix(word, []byte("@"))
	last, _ := utf8.DecodeLastRune(outside)
	// Asterisks after a blank or a bracket open emphasis.
	beforeStars, _ := utf8.DecodeLastRune(bytes.TrimRight(outside, "*"))
	isGlob := last == '*' && (isPathRune(beforeStars) || len(word) > 0 && strings.ContainsRune("/.-_", rune(word[0])) && !bytes.Contains(word, []byte("./")))
	isPattern := isGlob || strings.ContainsRune(`$}>~\`, last) && (last != '>' || len(word) > 0 && !isWordRune(rune(word[0])))
	return source.Span{Start: dot - len(word), End: end}, len(word) > 0 && !isPattern && !bytes.HasSuffix(word, []byte("/"))
}

// commonNames are the documents that a comment may name without meaning this repository's.
var commonNames = []string{"readme", "changelog", "contributing", "license", "agents", "claude", "skill", "index"}

func (t *Text) path(word source.Span) (Mention, bool) {
	written := string(t.Text[word.Start:word.End])
	way, skipped := t.wayOf(written)
	word.Start += skipped
	written = written[skipped:]
	line := t.restOfLine(word.Start)
	if len(line) < len(written) {
		return Mention{}, false
	}
	m := Mention{Way: way, Named: path.Join(way.Base, annotation.Unescape(written)), Annotation: annotation.UntaggedPath(line, len(written), word.Start)}
	stem := strings.ToLower(strings.TrimSuffix(written, path.Ext(written)))
	if m.Anchor == "" && skipped == 0 && (slices.Contains(commonNames, stem) || !strings.Contains(written, "/") && !slices.Contains(documentExtensions, path.Ext(written))) {
		m.Doubt = CommonName
	}
	return m, true
}

// waysOf returns the ways in which a path in running text may be meant, the likeliest first.
func (t *Text) waysOf(written string) []Way {
	lead := leadOf(written)
	fromHere, fromRoot, fromTop := Way{Base: t.dir(), Own: true, Lead: lead}, Way{Base: t.Project().Root, Lead: lead}, Way{Base: ".", Lead: lead}
	switch {
	case lead == "" && written[0] != '.' && t.antoraPages() != "":
		return []Way{{Base: t.antoraPages()}, fromHere, fromRoot, fromTop}
	case strings.HasPrefix(written, "../"):
		return []Way{fromHere}
	case lead == "/":
		return []Way{fromRoot}
	case lead == "./", !strings.Contains(written, "/") && t.dir() != t.Project().Root:
		return []Way{fromHere, fromRoot, fromTop}
	}
	return []Way{fromRoot, fromHere, fromTop}
}

// antoraPages returns the folder at which the cross-references of an Antora module start, or "" for a file in none.
func (t *Text) antoraPages() string {
	component, below, inModules := strings.Cut("/"+t.Path, "/modules/")
	if !inModules || path.Ext(t.Path) != ".adoc" || !t.finder.workspace.Has(path.Join(".", component, "antora.yml")) {
		return ""
	}
	module, _, _ := strings.Cut(below, "/")
	return path.Join(".", component, "modules", module, "pages")
}

// wayOf returns the way by which a path leads to a file, or else the likeliest. It may pass over the repository's own name.
func (t *Text) wayOf(written string) (way Way, skipped int) {
	name, ways := annotation.Unescape(written), t.waysOf(written)
	for _, way := range ways {
		if presence, _ := t.finder.workspace.Lookup(path.Join(way.Base, name)); presence == repo.File {
			return way, 0
		}
	}
	if document, ok := t.finder.documentsByBase(t.Project())[name]; ok {
		return Way{Base: path.Dir(document), Bare: true}, 0
	}
	if length := t.ownPrefix(written); length > 0 {
		return Way{Base: "."}, length
	}
	return ways[0], 0
}

// ownPrefix measures the start of a path that names this repository, as in "github.com/acme/shop/docs/a.md".
func (t *Text) ownPrefix(written string) int {
	parts := strings.Split(written, "/")
	if t.finder.workspace.Has(parts[0]) || parts[0] == "" {
		return 0
	}
	const most = 3 // host, owner, name
	for i := min(most, len(parts)-1); i > 0; i-- {
		if t.finder.isOwnName(t.Project(), parts[i-1]) && (i == len(parts)-1 || t.finder.workspace.Has(parts[i])) {
			return len(strings.Join(parts[:i], "/")) + 1
		}
	}
	return 0
}
