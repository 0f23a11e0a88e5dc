package annotation

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/refcheck/ref-check/internal/source"
)

func citePath(word, text string) parsedTarget {
	return withAnchor(newParsedTarget(Target{Kind: Path, Name: strings.ReplaceAll(word, `\`, "/")}, len(word)), text)
}

// pathLength measures a word up to a blank, "#" or closing punctuation. Brackets that the word
// itself opened belong to it, as in "app/[id]/page.tsx".
func pathLength(text string, spaces bool) int {
	const maxBrackets = 3
	depth := 0
	for i, r := range text {
		switch {
		case (r == '(' || r == '[') && depth < maxBrackets && !isPath(text[:i]):
			depth++
		case (r == ')' || r == ']') && depth > 0:
			depth--
		case r == ' ' && spaces:
		case unicode.IsSpace(r), unicode.IsControl(r), strings.ContainsRune("#()[]{}<>,;:!?*|\"'`—–”’…。、，）：；（」»§\u200b", r), strings.HasPrefix(text[i:], "-->"):
			return len(strings.TrimRight(text[:i], ". "))
		}
	}
	return len(strings.TrimRight(text, ". "))
}

func isPath(word string) bool {
	extension := path.Ext(word)
	if len(extension) < 2 || len(extension) == len(word) || strings.ContainsAny(word[:1], "([$") {
		return false
	}
	if source.KindOf(word) == source.Markdown {
		return true
	}
	return strings.ContainsAny(word, `/\`) && isAll(extension[1:], isWordRune) && strings.ContainsFunc(extension, isASCIILetter)
}

// citeLoosePath reads a path that lacks a slash or an extension, and so may be a word of some other kind.
func citeLoosePath(word, text string) (parsedTarget, bool) {
	isScope := strings.HasPrefix(text[len(word):], "::") && !slices.Contains(otherExtensions, path.Ext(word))
	isPattern := isScope || startsWithAny(text[len(word):], "<{(") || strings.HasPrefix(text[len(word):], "*.")
	if isPattern || !strings.ContainsFunc(word, unicode.IsLetter) || strings.HasPrefix(word, "operator") ||
		strings.ContainsFunc(word, func(r rune) bool { return !isIDRune(r) && r != '/' }) {
		return parsedTarget{}, false
	}
	cited := citePath(word, text)
	if first, _, nested := strings.Cut(word, "/"); nested {
		isTicket := cited.form == Fragment && cited.anchor != "" && isAll(cited.anchor, isDigit)
		if isTicket || slices.Contains(domainEndings, path.Ext(first)) {
			cited.malformed = "a web page or a ticket is cited by its whole URL, with https://"
			return cited, true
		}
		cited.tentative = !cited.target.IsRelative() && !strings.HasSuffix(word, "/")
		return cited, true
	}
	stem, extension := strings.TrimSuffix(word, path.Ext(word)), strings.ToLower(path.Ext(word))
	switch {
	case isBuildFile(word), slices.Contains(documentExtensions, extension):
	case word[0] == '.' && word == strings.ToLower(word) && startsWord(word[1:]):
	case slices.Contains(otherExtensions, extension):
		cited.tentative = stem != strings.ToLower(stem) // as likely a member or a product: Response.json, Node.js
	default:
		return parsedTarget{}, false
	}
	return cited, true
}

// isBuildFile accepts a name such as "Makefile", and its variants "Dockerfile.dev" and "dev.Dockerfile".
func isBuildFile(word string) bool {
	first, variant, _ := strings.Cut(word, ".")
	return slices.Contains(plainFileNames, first) && variant == strings.ToLower(variant) || strings.EqualFold(path.Ext(word), ".dockerfile")
}

var (
	domainEndings      = []string{".com", ".org", ".net", ".io", ".dev", ".app", ".edu", ".gov"}
	plainFileNames     = []string{"Makefile", "Dockerfile", "Containerfile", "Justfile", "Gemfile", "Rakefile", "Jenkinsfile", "CODEOWNERS"}
	documentExtensions = []string{
		".rst", ".adoc", ".asciidoc", ".txt", ".pdf", ".docx", ".xlsx", ".tex", ".typ", ".qmd", ".ipynb", ".yaml", ".yml", ".toml",
		".svg", ".png", ".jpg", ".jpeg", ".gif", ".drawio", ".excalidraw", ".mmd", ".mermaid", ".puml", ".tla",
	}
	// The extensions of C and its kin are left out, since Doxygen names a file in this way.
	otherExtensions = []string{
		".json", ".jsonc", ".jsonl", ".xml", ".xsd", ".html", ".css", ".csv", ".ini", ".cfg", ".conf", ".mod", ".proto", ".graphql", ".sql", ".tf",
		".go", ".rs", ".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".py", ".rb", ".sh", ".swift", ".kt", ".lua", ".zig",
	}
	doxygenExtensions = []string{".h", ".hh", ".hpp", ".hxx", ".c", ".cc", ".cpp", ".cxx", ".inl", ".ipp", ".cu", ".m", ".mm", ".dox", ".cmake"}
)

// isDoxygenFile reports whether a file is of a kind that Doxygen usually reads and lists.
func isDoxygenFile(name string) bool {
	return slices.Contains(doxygenExtensions, path.Ext(strings.TrimSuffix(name, ".in"))) || path.Base(name) == "CMakeLists.txt"
}
