package mask

import (
	"bytes"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/text/pattern"
)

var shellHeredoc = pattern.Lazy(`(?:^|[^<])(<<-?[ \t]*\\?["']?([\w.-]+)["']?)`)

// shellHeredocs makes a quoted string of each heredoc that has more code after its word. The grammar
// reads the word up to a blank, and allows little after it, so it would miss the heredoc's end.
func shellHeredocs(text []byte) {
	for len(text) > 0 {
		line := text[:bytes.IndexByte(text, '\n')+1]
		text = text[len(line):]
		if !bytes.Contains(line, []byte("<<")) {
			continue
		}
		var openers [][]byte
		length, hasMore := 0, false
		for _, match := range shellHeredoc().FindAllSubmatchIndex(line, -1) {
			if len(line) > maxMaskedLine || !isShellCode(line[:match[2]]) {
				break
			}
			body := heredocLength(text[length:], line[match[4]:match[5]])
			if body == 0 {
				// Each further search could read the rest of the text again.
				return
			}
			openers = append(openers, line[match[2]:match[3]])
			length += body
			hasMore = hasMore || len(bytes.TrimSpace(line[match[3]:])) > 0
		}
		if hasMore && length > len("''") {
			for _, opener := range openers {
				fill(opener[1:], '_')
			}
			fill(text[:length-1], '_')
			text[0], text[length-2] = '\'', '\''
		}
		text = text[length:]
	}
}

// isShellCode reports whether what follows the start of a line is surely in no comment, string or sum.
func isShellCode(start []byte) bool {
	start = bytes.ReplaceAll(start, []byte(`"$(`), nil)
	return !bytes.Contains(start, []byte("#")) && !bytes.Contains(start, []byte("((")) && hasClosedQuotes(start)
}

// heredocLength returns the length of text up to and with the first line that is only the word, or 0.
func heredocLength(text, word []byte) int {
	length := 0
	for line := range bytes.Lines(text) {
		length += len(line)
		if bytes.Equal(bytes.TrimSpace(line), word) {
			return length
		}
	}
	return 0
}

// maxRubyScope bounds the look back for a variable's definition.
const maxRubyScope = 4096

// RubyAppends hides the "<<" in "buffer <<line". Ruby reads it as an operator after a local variable
// and as a heredoc after a method, and the grammar cannot tell the two apart.
func RubyAppends(text []byte) {
	for offset := 0; ; {
		i := bytes.Index(text[offset:], []byte(" <<"))
		if i < 0 {
			return
		}
		end := offset + i
		offset = end + len(" <<")
		start := end
		for start > 0 && attach.IsWordByte(text[start-1]) {
			start--
		}
		isMethod := start > 0 && text[start-1] == '.'
		couldBeWord := attach.IsWordByte(text[offset]) || bytes.ContainsAny(text[offset:offset+1], "\"'")
		if start < end && couldBeWord && !isMethod && definesLocal(text[max(0, start-maxRubyScope):start], text[start:end]) {
			copy(text[end:], " + ")
		}
	}
}

// definesLocal reports whether the method that text ends in assigns to the name or has it as a parameter.
func definesLocal(text, name []byte) bool {
	text = text[max(0, bytes.LastIndex(text, []byte("def "))):]
	for {
		before, after, found := bytes.Cut(text, name)
		if !found {
			return false
		}
		startsName := len(before) == 0 || bytes.ContainsAny(before[len(before)-1:], " \t\n(,|*;")
		if startsName && attach.StartsWithWord(bytes.TrimLeft(after, " "), []string{"=", ",", ")", "|"}) {
			return true
		}
		text = after
	}
}
