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
	language     source.Language
	interpreters []string
	grammar      func() *grammar
}

var languages = []entry{
	{source.JavaScript, []string{"node", "nodejs"}, lazily(javaScriptGrammar)},
	{source.TypeScript, []string{"deno", "bun", "ts-node", "tsx"}, lazily(typeScriptGrammar)},
	{source.TSX, nil, lazily(tsxGrammar)},
	{source.Python, []string{"python", "pypy", "uv"}, lazily(pythonGrammar)},
	{source.Rust, nil, lazily(rustGrammar)},
	{source.C, nil, lazily(cGrammar)},
	{source.CPlusPlus, nil, lazily(cppGrammar)},
	{source.Swift, []string{"swift"}, lazily(swiftGrammar)},
	{source.Kotlin, []string{"kotlin"}, lazily(kotlinGrammar)},
	{source.Java, nil, lazily(javaGrammar)},
	{source.Scala, []string{"scala", "scala-cli"}, lazily(scalaGrammar)},
	{source.Ruby, []string{"ruby"}, lazily(rubyGrammar)},
	{source.PHP, []string{"php"}, lazily(phpGrammar)},
	{source.CSharp, nil, lazily(cSharpGrammar)},
	{source.Lua, []string{"lua", "luajit"}, lazily(luaGrammar)},
	{source.Zig, nil, lazily(zigGrammar)},
	{source.Shell, []string{"sh", "bash", "dash", "ash", "ksh"}, lazily(shellGrammar)},
}

func lazily(build func() *grammar) func() *grammar {
	return sync.OnceValue(func() *grammar {
		g := build()
		g.PlainComments = g.dialect != nil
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
	language := source.LanguageOf(file.Path)
	for _, known := range languages {
		if known.language == language {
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
