package sectionref

import (
	"strings"
)

// Lead is what directly precedes a citation and may say where to look.
type Lead struct {
	// File is a Markdown file's path as written, or a URL.
	File string
	// Name is the word before the file or, with no file, before the citation. It may be a skill's.
	Name string
	// Marked is set when Name is in backticks, and Owner when it is in the possessive.
	Marked, Owner bool
}

func leadOf(before string) (lead Lead) {
	before, lead.Owner = trimJoint(strings.TrimRight(before, "`*["))
	if text, destination, ok := linkBefore(before); ok {
		lead.File = documentAt(destination)
		if lead.File == "" {
			return Lead{}
		}
		before = text
	} else if rest, word := lastWord(strings.TrimRight(before, "`")); isDocument(word) {
		before, lead.File = rest, word
	} else if _, series := lastWord(trimSpace(rest)); word == "README" || isNumbered(series, word) {
		return Lead{File: series + " " + word}
	}
	if lead.File != "" {
		before, lead.Owner = trimJoint(strings.TrimRight(before, "`*"))
	}
	before, lead.Marked = strings.CutSuffix(before, "`")
	if _, name := lastWord(before); name != "" && !strings.ContainsAny(name[:1], "->") {
		lead.Name = name
	}
	return lead
}

// trimJoint removes the space and possessive that join a name to what it owns.
func trimJoint(text string) (rest string, owner bool) {
	text = trimSpace(text)
	for _, possessive := range possessives {
		if name, ok := strings.CutSuffix(text, possessive); ok {
			return strings.TrimRight(name, "*"), true
		}
	}
	return strings.TrimRight(text, "*"), false
}

// trimSpace is skipSpace backwards.
func trimSpace(text string) string {
	if above, ok := strings.CutSuffix(strings.TrimRight(text, " \t>"), "\n"); ok {
		text = above
	}
	return strings.TrimRight(text, " \t\u00a0")
}

// lastWord splits off the name or path that text ends with.
func lastWord(text string) (rest, word string) {
	start := len(text)
	for start > 0 && isPathByte(text[start-1]) {
		start--
	}
	return text[:start], text[start:]
}

func isPathByte(c byte) bool {
	return isLetter(c) || isDigit(c) || c >= 0x80 || strings.IndexByte("-_./<>${}~", c) >= 0
}

func isDocument(word string) bool { return strings.HasSuffix(word, ".md") }

// isNumbered is true of a document such as "RFC 9110".
func isNumbered(series, number string) bool {
	return len(series) > 1 && strings.Trim(series, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == "" && number != "" && isDigit(number[0])
}

// linkBefore splits off the Markdown link that text ends with.
func linkBefore(text string) (rest, destination string, ok bool) {
	inner, closed := strings.CutSuffix(text, ")")
	words, destination, isLink := strings.CutLast(inner, "](")
	if !closed || !isLink || strings.ContainsAny(destination, " )") {
		return "", "", false
	}
	return words[:max(0, strings.LastIndexByte(words, '['))], destination, true
}

// linkAround returns the destination of the link whose text ends where after starts.
func linkAround(after string) (string, bool) {
	rest, ok := strings.CutPrefix(strings.TrimLeft(ahead(after), "`*"), "](")
	destination, _, closed := strings.Cut(rest, ")")
	return destination, ok && closed
}

func leadOfLink(destination string, written Lead) Lead {
	if file := documentAt(destination); file != "" {
		return Lead{File: file}
	}
	return written
}

// documentAt returns the Markdown file or the web page that a link leads to, or "".
func documentAt(destination string) string {
	if file, _, _ := strings.Cut(destination, "#"); isDocument(file) || strings.Contains(file, "://") {
		return file
	}
	return ""
}

// FilesBefore returns the Markdown files that the line names before an offset, the nearest first.
func FilesBefore(text string, offset int) (files []Lead) {
	const limit = 5 * reach
	line := text[max(0, offset-limit):offset]
	line = line[strings.LastIndexByte(line, '\n')+1:]
	for end := strings.LastIndex(line, ".md"); end >= 0; end = strings.LastIndex(line[:end], ".md") {
		files = append(files, leadOf(window(line, end+len(".md"))))
	}
	return files
}
