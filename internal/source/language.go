package source

import (
	"path"
	"strings"
)

// Language is that of a file whose Kind is Code.
type Language int

// The languages.
const (
	NoLanguage Language = iota
	JavaScript
	TypeScript
	TSX
	Python
	Rust
	C
	CPlusPlus
	Swift
	Kotlin
	Java
	Scala
	Ruby
	PHP
	CSharp
	Lua
	Zig
	Shell
)

// LanguageOf knows a language by a file's extension.
func LanguageOf(name string) Language {
	switch strings.ToLower(path.Ext(name)) {
	case ".js", ".jsx", ".mjs", ".cjs":
		return JavaScript
	case ".ts", ".mts", ".cts":
		return TypeScript
	case ".tsx":
		return TSX
	case ".py", ".pyi":
		return Python
	case ".rs":
		return Rust
	case ".c":
		return C
	case ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx":
		// The C++ grammar reads C headers too, since a word is a keyword only where one can stand.
		return CPlusPlus
	case ".swift":
		return Swift
	case ".kt", ".kts":
		return Kotlin
	case ".java":
		return Java
	case ".scala":
		return Scala
	case ".rb":
		return Ruby
	case ".php":
		return PHP
	case ".cs":
		return CSharp
	case ".lua":
		return Lua
	case ".zig":
		return Zig
	case ".sh", ".bash":
		return Shell
	}
	return NoLanguage
}
