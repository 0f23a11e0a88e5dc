//go:build cgo

package treesitter

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/treesitter/internal/piece"
)

// Available reports whether this build has the grammars.
const Available = true

// entry says which files are in a language. Nothing is built until one of them is seen.
type entry struct {
	extensions   []string
	interpreters []string
	grammar      func() *grammar
}

var languages = []entry{
	{[]string{".js", ".jsx", ".mjs", ".cjs"}, []string{"node", "nodejs"}, lazily(javaScriptGrammar)},
	{[]string{".ts", ".mts", ".cts"}, []string{"deno", "bun", "ts-node", "tsx"}, lazily(typeScriptGrammar)},
	{[]string{".tsx"}, nil, lazily(tsxGrammar)},
	{[]string{".py", ".pyi"}, []string{"python", "pypy", "uv"}, lazily(pythonGrammar)},
	{[]string{".rs"}, nil, lazily(rustGrammar)},
	{[]string{".c"}, nil, lazily(cGrammar)},
	// The C++ grammar reads C headers too, since a word is a keyword only where one can stand.
	{[]string{".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx"}, nil, lazily(cppGrammar)},
	{[]string{".swift"}, []string{"swift"}, lazily(swiftGrammar)},
	{[]string{".kt", ".kts"}, []string{"kotlin"}, lazily(kotlinGrammar)},
	{[]string{".java"}, nil, lazily(javaGrammar)},
	{[]string{".scala"}, []string{"scala", "scala-cli"}, lazily(scalaGrammar)},
	{[]string{".rb"}, []string{"ruby"}, lazily(rubyGrammar)},
	{[]string{".php"}, []string{"php"}, lazily(phpGrammar)},
	{[]string{".cs"}, nil, lazily(cSharpGrammar)},
	{[]string{".lua"}, []string{"lua", "luajit"}, lazily(luaGrammar)},
	{[]string{".zig"}, nil, lazily(zigGrammar)},
	{[]string{".sh", ".bash"}, []string{"sh", "bash", "dash", "ash", "ksh"}, lazily(shellGrammar)},
}

func lazily(build func() *grammar) func() *grammar {
	return sync.OnceValue(func() *grammar {
		g := build()
		g.Parse = func(file *source.File) attach.Tree { return g.open(file, piece.Grain) }
		return g
	})
}

// Backend returns the language of a file, known by its extension or else its shebang, or nil.
func Backend(file *source.File) *attach.Language {
	if g := grammarOf(file); g != nil {
		return &g.Language
	}
	return nil
}

func grammarOf(file *source.File) *grammar {
	extension := strings.ToLower(path.Ext(file.Path))
	for _, known := range languages {
		if slices.Contains(known.extensions, extension) {
			return known.grammar()
		}
	}
	if source.KindOf(file.Path) != source.Plain || !bytes.HasPrefix(file.Text, []byte("#!")) {
		return nil
	}
	program := interpreter(file.LineAt(0)[len("#!"):])
	for _, known := range languages {
		if slices.Contains(known.interpreters, program) {
			return known.grammar()
		}
	}
	return nil
}

// interpreter returns the program that a shebang runs, without its folder or version.
func interpreter(command []byte) string {
	for word := range bytes.FieldsSeq(command) {
		name := path.Base(string(word))
		if name != "env" && word[0] != '-' && !bytes.ContainsRune(word, '=') {
			return strings.TrimRight(name, "0123456789.")
		}
	}
	return ""
}
