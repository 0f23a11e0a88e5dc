package piece

import (
	"bytes"
	"strings"

	"github.com/refcheck/ref-check/internal/attach"
)

var (
	// JavaScript may hold JSX, which the skimmer cannot follow.
	JavaScript = &Dialect{signs: "\"'`<\n", grain: fineGrain, pass: (*Skimmer).passJavaScript}
	// TypeScript holds no JSX.
	TypeScript = &Dialect{signs: "\"'`\n", grain: fineGrain, pass: (*Skimmer).passJavaScript}
)

func (s *Skimmer) passJavaScript(offset int) int {
	switch sign := s.text[offset]; {
	case sign == '\n':
		s.mayCutWithoutSemicolon(offset)
		return offset + 1
	case sign == '`':
		return s.passTemplate(offset)
	case sign == '"' || sign == '\'':
		return s.passQuoted(offset, false)
	case !s.expectsOperand(offset):
		return offset + 1
	case sign == '/':
		return s.passRegex(offset)
	case offset > 0 && s.text[offset-1] == '<': // a shift
		return offset + 1
	}
	return unknown
}

// statementWords cannot carry on an expression that is complete.
var statementWords = []string{"const", "let", "var", "import", "export", "function", "async", "class", "if", "for", "return", "throw", "try", "await"}

// mayCutWithoutSemicolon notes a cut where a line ends in a value and the next starts a statement.
func (s *Skimmer) mayCutWithoutSemicolon(newline int) {
	end := newline
	if end > 0 && s.text[end-1] == '\r' {
		end--
	}
	if end-s.lastCut() < s.grain || s.text[end-1] <= ' ' || s.codeBefore(end) != end {
		return
	}
	switch word := s.wordBefore(end); {
	case len(word) == 0 && strings.IndexByte(")]'\"`", s.text[end-1]) < 0:
	case !attach.StartsWithWord(s.codeAfter(end), statementWords), s.expectsOperand(end), s.endsDecorator(end):
	case isOneOf(word, "export", "import", "async", "declare", "abstract", "extends", "as", "satisfies", "const", "let", "var", "static"):
	default:
		s.mayCut(end)
	}
}

// passTemplate passes over a template's text, from its backtick or from the end of a substitution.
func (s *Skimmer) passTemplate(offset int) int {
	text := s.text
	for offset++; offset < len(text); offset++ {
		switch c := text[offset]; {
		case c == '`':
			return offset + 1
		case c == '\\':
			offset++
		case c == '{' && text[offset-1] == '$' && !isEscaped(text, offset-1):
			return s.push(substitution, offset, offset+1)
		}
	}
	return unknown
}

func isEscaped(text []byte, offset int) bool {
	return (offset-len(bytes.TrimRight(text[:offset], `\`)))%2 == 1
}

func (s *Skimmer) passRegex(offset int) int {
	inClass := false
	for offset++; offset < len(s.text) && s.text[offset] != '\n'; offset++ {
		switch c := s.text[offset]; {
		case c == '\\':
			offset++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			s.regexEnd = offset + 1
			return s.regexEnd
		}
	}
	return unknown
}

// expectsOperand reports whether a value starts at offset, so that "/" is a regex and "<" a tag.
func (s *Skimmer) expectsOperand(offset int) bool {
	end := s.codeBefore(offset)
	for end > 1 && s.text[end-1] == '!' && s.text[end-2] > ' ' {
		end-- // TypeScript's "value!" is still a value, and "(!" still expects one
	}
	if word := s.wordBefore(end); len(word) > 0 {
		return s.isKeyword(end, "return", "typeof", "case", "do", "else", "in", "of", "instanceof", "new", "void", "delete", "throw", "yield", "await", "default")
	}
	if end == 0 {
		return true
	}
	switch last := s.text[end-1]; last {
	case ')':
		return s.isKeyword(s.closed.code, "if", "while", "for", "with", "await")
	case '+', '-':
		return end < 2 || s.text[end-2] != last
	case '.':
		return bytes.HasSuffix(s.text[:end], []byte("..."))
	case ']', '"', '\'', '`':
		return false
	}
	return end != s.regexEnd
}

// isKeyword reports whether one of the words ends at offset, and is not a property.
func (s *Skimmer) isKeyword(offset int, words ...string) bool {
	word := s.wordBefore(offset)
	before := s.text[:offset-len(word)]
	return isOneOf(word, words...) && (!bytes.HasSuffix(before, []byte(".")) || bytes.HasSuffix(before, []byte("...")))
}

// endsDecorator reports whether "@name" ends at an offset. With or without arguments, it is no statement.
func (s *Skimmer) endsDecorator(start int) bool {
	for start > 0 && (attach.IsWordByte(s.text[start-1]) || s.text[start-1] == '.') {
		start--
	}
	return start > 0 && s.text[start-1] == '@'
}
