package corpus

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/refcheck/ref-check/internal/markdown"
)

// markupOf returns what respells the lines of a format other than Markdown, or nil. It changes them in place, so offsets hold.
func markupOf(name string) func(lines [][]byte) {
	switch strings.ToLower(path.Ext(name)) {
	case ".rst":
		return respellRST
	case ".adoc", ".asciidoc":
		return respellAdoc
	}
	return nil
}

// Parse indexes a page. Of reStructuredText and AsciiDoc it knows only headings, labels and paragraphs.
func Parse(name string, text []byte) *markdown.Index {
	respell := markupOf(name)
	if respell == nil {
		return markdown.Parse(text)
	}
	respelled := bytes.Clone(text)
	var lines [][]byte
	for line := range bytes.Lines(respelled) {
		lines = append(lines, bytes.TrimRight(line, " \t\r\n"))
	}
	respell(lines)
	index := markdown.Parse(respelled)
	index.Text = text
	for i := range index.Sections {
		section := &index.Sections[i]
		if mark := itemMark(text[section.Span.Start:section.Body]); len(mark) > 0 && len(mark) <= len(section.Title) {
			section.Title = string(mark) + section.Title[len(mark):]
		}
	}
	return index
}

// itemMark returns the "2." or "2)" that would make Markdown read a line as an item of a list, or nil.
func itemMark(line []byte) []byte {
	word, _, _ := bytes.Cut(bytes.TrimLeft(line, " "), []byte(" "))
	sign := string(bytes.TrimLeft(word, "0123456789"))
	if len(word) < 2 || sign != "." && sign != ")" {
		return nil
	}
	return word
}

// respellRST makes the first style of heading level one, and every other level two.
func respellRST(lines [][]byte) {
	var styles []string
	overlined := false
	for i, line := range lines {
		if label, ok := bytes.CutPrefix(line, []byte(".. _")); ok && bytes.HasSuffix(label, []byte(":")) {
			overwrite(line, "{#"+strings.ReplaceAll(string(label[:len(label)-1]), " ", "-")+"}")
		}
		if !isRun(line, "=-~^*#+\"'`", 3) {
			continue
		}
		if i == 0 || len(bytes.TrimSpace(lines[i-1])) == 0 {
			overlined = i+2 < len(lines) && bytes.Equal(line, lines[i+2])
			overwrite(line, "")
			continue
		}
		// A colon keeps a numbered title a heading, with the same anchors. Parse puts the sign back.
		if mark := itemMark(lines[i-1]); mark != nil {
			mark[len(mark)-1] = ':'
		}
		style := string(line[:1])
		if overlined {
			style += style
		}
		if !slices.Contains(styles, style) {
			styles = append(styles, style)
		}
		underline := "-"
		if style == styles[0] {
			underline = "="
		}
		overwrite(line, strings.Repeat(underline, len(line)))
		overlined = false
	}
}

func respellAdoc(lines [][]byte) {
	for _, line := range lines {
		marks, _, spaced := bytes.Cut(line, []byte(" "))
		switch {
		case spaced && isRun(marks, "=", 1):
			copy(line, bytes.Repeat([]byte("#"), len(marks)))
		case isRun(line, "-./+", 4): // the fence of a listing or a comment
			overwrite(line, "~~~")
		case isRun(line, "=*_", 4), bytes.HasPrefix(line, []byte("//")):
			overwrite(line, "")
		case bytes.HasSuffix(line, []byte("]")) && (bytes.HasPrefix(line, []byte("[[")) || bytes.HasPrefix(line, []byte("[#"))):
			id, _, _ := strings.Cut(strings.Trim(string(line[2:]), "]"), ",")
			overwrite(line, "{#"+id+"}")
		}
	}
}

// isRun reports whether line is one of some characters, repeated at least count times.
func isRun(line []byte, characters string, count int) bool {
	return len(line) >= count && strings.IndexByte(characters, line[0]) >= 0 && bytes.Count(line, line[:1]) == len(line)
}

// overwrite fills line with text and then spaces.
func overwrite(line []byte, text string) {
	for i := copy(line, text); i < len(line); i++ {
		line[i] = ' '
	}
}
