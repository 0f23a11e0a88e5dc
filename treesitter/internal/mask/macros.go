package mask

import (
	"bytes"
	"slices"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/text/comment"
)

// maxMaskedLine leaves generated lines alone, and so bounds the work.
const maxMaskedLine = 400

// maxMacros bounds the macros after one parenthesis.
const maxMacros = 8

// C hides the conditionals and macros that the grammars of C and C++ cannot read.
func C(text []byte) {
	macros(text)
	Conditionals(text)
	var reader conditionals
	for len(text) > 0 {
		line := text[:logicalLineLength(text)]
		text = text[len(line):]
		// In a directive that is commented out, "*/" ends the comment around it.
		commentedOut := reader.inComment
		if code := reader.codeOf(line); !commentedOut && bytes.HasPrefix(code, []byte("#")) {
			commentsInDirective(line)
			// After a trailing blank, a directive takes in the next line.
			fill(line[len(bytes.TrimRight(line, " \t\n")):], '\n')
		}
	}
}

// commentsInDirective hides the comments in the middle of a macro's body, after which the grammars
// expect it to end. One that may hold an annotation or a marker stays.
func commentsInDirective(line []byte) {
	if !bytes.HasPrefix(bytes.TrimLeft(line, "# \t"), []byte("define")) {
		return
	}
	for {
		start := bytes.Index(line, []byte("/*"))
		if start < 0 {
			return
		}
		inside, rest, _ := bytes.Cut(line[start+2:], []byte("*/"))
		if len(bytes.TrimSpace(rest)) > 0 && !bytes.Contains(inside, []byte("ref")) && !bytes.ContainsAny(inside, `"`) {
			blank(line[start : len(line)-len(rest)])
		}
		line = rest
	}
}

// macros goes by a name's capitals and its place. It changes no quote or slash,
// so it need not know what is a comment or a string.
func macros(text []byte) {
	for start, end := 0, 0; start < len(text); start = end {
		end = start + bytes.IndexByte(text[start:], '\n') + 1
		code := bytes.TrimLeft(text[start:end], " \t")
		if len(code) <= maxMaskedLine && !bytes.ContainsAny(code[:1], "#/*") {
			callingConvention(code)
			loneMacro(text[:start], code, text[end:])
			leadingMacros(code)
			trailingMacros(code, text[end-len(code):])
		}
	}
}

func wordLength(text []byte) int {
	length := 0
	for length < len(text) && attach.IsWordByte(text[length]) {
		length++
	}
	return length
}

// macroLength returns the length of the name in capitals that text starts with and of any plain arguments, or 0.
func macroLength(text []byte) int {
	length := wordLength(text)
	if length < 3 || text[0] <= '9' || bytes.ContainsAny(text[:length], "abcdefghijklmnopqrstuvwxyz") {
		return 0
	}
	if length < len(text) && text[length] == '(' {
		if i := bytes.IndexAny(text[length+1:], "()\"'/\n"); i >= 0 && text[length+1+i] == ')' {
			return length + i + len("()")
		}
		return 0
	}
	return length
}

// callingConvention hides the macro in "typedef int (WINAPI *Handler)(void);", where it may also stand for the star.
func callingConvention(line []byte) {
	_, inside, _ := bytes.Cut(line, []byte("("))
	if length := macroLength(inside); length > 0 {
		pointer, isPointer := bytes.CutPrefix(bytes.TrimLeft(inside[length:], " "), []byte("*"))
		name := bytes.TrimLeft(pointer, " ")
		isPointer = isPointer || bytes.HasPrefix(line, []byte("typedef "))
		if isPointer && wordLength(name) > 0 && attach.StartsWithWord(name[wordLength(name):], []string{")(", ") (", ")\n"}) {
			blank(inside[:length])
		}
	}
}

// loneMacro hides a line such as Q_OBJECT, which is a declaration with no semicolon, or MYLIB_API.
func loneMacro(before, line, after []byte) {
	length := macroLength(line)
	for length > 0 && line[length] == ' ' && macroLength(line[length+1:]) > 0 {
		length += 1 + macroLength(line[length+1:])
	}
	if length == 0 || len(bytes.TrimSpace(line[length:])) > 0 || !bytes.ContainsRune(line, '_') {
		return
	}
	before = bytes.TrimRight(before, " \t\n")
	if len(before) > 0 && bytes.ContainsAny(before[len(before)-1:], ",(=|&+\\") {
		return
	}
	after = bytes.TrimLeft(after, " \t")
	if len(after) == 0 || macroLength(after) > 0 || hasTypeAndName(after) || attach.StartsWithWord(after, qualifiers) ||
		attach.StartsWithWord(after, []string{"\n", "/", "#", "template", "namespace", "using", "public", "protected", "private"}) {
		leads := leadsDeclaration(line[:length], after)
		blank(line[:length])
		if leads {
			copy(line, attribute)
		}
	}
}

// attribute stands in for a macro that belongs to the declaration below it.
const attribute = "[[_]]"

// leadsDeclaration tells MYLIB_API above a function from a macro that opens or closes a region, or declares something itself.
func leadsDeclaration(macro, below []byte) bool {
	if len(macro) < len(attribute) || comment.ContainsAny(macro, "(", "BEGIN", "_END", "Q_OBJECT", "Q_GADGET", "PUSH", "POP") {
		return false
	}
	return len(below) > 0 && hasTypeAndName(below) && !attach.StartsWithWord(below, []string{"typedef", "using", "namespace", "template", "class"})
}

func hasTypeAndName(line []byte) bool {
	words, _ := head(line)
	return len(words) > 1
}

// qualifiers are the words of a declaration that are neither its type nor its name.
var qualifiers = []string{
	"static", "extern", "inline", "virtual", "explicit", "friend", "typedef", "const", "constexpr", "volatile", "mutable",
	"struct", "class", "union", "enum", "typename", "final",
}

// leadingMacros hides the macros in a declaration's head that leave it more words than a type and a name,
// as in "API int CALL open(" and "class API Pool {".
func leadingMacros(line []byte) {
	words, rest := head(line)
	room := 2
	if attach.StartsWithWord(line, []string{"class", "struct"}) && bytes.ContainsAny(rest[:1], "{:\n") && !bytes.ContainsAny(line, "*&") {
		room = 1
	}
	extra := len(words) - room
	for i, word := range words {
		switch isLast := i == len(words)-1; {
		case macroLength(word) != len(word):
		case extra > 0 && (!isLast || rest[0] != '\n'):
			blank(word)
			extra--
		case !isLast && bytes.HasSuffix(word, []byte(")")):
			fill(word, '_') // a type, as in "PUBLIC(int) open("
		}
	}
}

// head returns the types, names and macros that a line starts with, and the rest of the line.
func head(line []byte) (words [][]byte, rest []byte) {
	builtin := []string{"unsigned", "signed", "long", "short", "int", "char", "double"}
	for sawBuiltin := false; ; {
		line = bytes.TrimLeft(line, " \t*&")
		length := max(macroLength(line), nameLength(line))
		if length == 0 || attach.StartsWithWord(line, []string{"return", "else", "case", "new", "delete", "throw", "do", "operator"}) {
			return words, line
		}
		isBuiltin := attach.StartsWithWord(line, builtin)
		if !attach.StartsWithWord(line, qualifiers) && (!isBuiltin || !sawBuiltin) {
			words = append(words, line[:length])
		}
		line, sawBuiltin = line[length:], sawBuiltin || isBuiltin
	}
}

// nameLength returns the length of a name such as "std::map<int, T>::iterator".
func nameLength(text []byte) int {
	length, depth := 0, 0
	for ; text[length] != '\n'; length++ {
		switch c := text[length]; {
		case c == '<' && length > 0:
			depth++
		case c == '>' && depth > 0:
			depth--
		case c == ':' && text[length+1] == ':':
			length++
		case depth == 0 && c != '~' && !attach.IsWordByte(c):
			return length
		}
	}
	return length
}

// trailingMacros hides the macros after a function's parameters, as in "void run() REQUIRES(lock);".
// They may be on the next line, so text runs on from the line's start.
func trailingMacros(line, text []byte) {
	if attach.StartsWithWord(line, []string{"return", "if", "else", "for", "while", "case"}) {
		return
	}
	for i, c := range line {
		if c == '=' && !slices.Contains(line[:i], '(') && !bytes.Contains(line[:i], []byte("operator")) {
			return // what follows may be a cast
		}
		if c == ')' {
			macrosBeforeBody(text[i+1:])
		}
	}
}

func macrosBeforeBody(text []byte) {
	var found [][]byte
	for len(found) < maxMacros && len(text) > 0 && (text[0] == ' ' || bytes.HasPrefix(text, []byte("\n "))) {
		text = bytes.TrimLeft(text[1:], " ")
		if length := macroLength(text); length > 0 {
			found = append(found, text[:length])
			text = text[length:]
		} else if attach.StartsWithWord(text, []string{"const", "noexcept", "override", "final"}) {
			text = text[wordLength(text):]
		}
	}
	if attach.StartsWithWord(text, []string{";", "{", "= ", ": ", "\n{"}) {
		blank(found...)
	}
}
