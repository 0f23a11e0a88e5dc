package comment

import (
	"bytes"
	"path"
	"strings"
)

// Delimiters is how the comments of a language are written.
type Delimiters struct {
	// Line holds what opens a comment that ends with its line.
	Line  []string
	Block []Pair
}

// Pair opens and closes a block comment.
type Pair struct {
	Open, Close string
	Nested      bool
}

// The pairs that many languages share.
var (
	Stars  = Pair{Open: "/*", Close: "*/"}
	Markup = Pair{Open: "<!--", Close: "-->"}
)

// IsOpenAfter reports whether text leaves a comment open.
func (p Pair) IsOpenAfter(text []byte) bool {
	// A search forwards is many times faster, and most text has no opener.
	return bytes.Contains(text, []byte(p.Open)) && bytes.LastIndex(text, []byte(p.Open)) > bytes.LastIndex(text, []byte(p.Close))
}

// DelimitersOf returns those of a file, by its name. They are empty if its language is unknown.
func DelimitersOf(name string) Delimiters {
	kind := strings.ToLower(path.Ext(name))
	if kind == "" {
		kind = strings.ToLower(path.Base(name))
	}
	switch kind {
	case ".go", ".rs", ".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx",
		".m", ".mm", ".swift", ".kt", ".kts", ".java", ".scala", ".cs", ".zig", ".dart", ".groovy", ".gradle", ".proto", ".sol", ".scss", ".less", ".jsonc", ".json5", ".mod":
		return Delimiters{[]string{"//"}, []Pair{Stars}}
	case ".php", ".tf", ".hcl":
		return Delimiters{[]string{"//", "#"}, []Pair{Stars}}
	case ".py", ".pyi", ".rb", ".sh", ".bash", ".zsh", ".fish", ".yml", ".yaml", ".toml", ".pl", ".r", ".ex", ".exs", ".nix", ".graphql", ".bzl", ".bazel",
		".cmake", ".mk", ".conf", ".env", ".properties", ".gitignore", ".dockerfile", "dockerfile", "containerfile", "makefile", "justfile", "gemfile", "rakefile", "codeowners":
		return Delimiters{Line: []string{"#"}}
	case ".ini", ".cfg":
		return Delimiters{Line: []string{"#", ";"}}
	case ".clj", ".cljs", ".el", ".lisp", ".scm":
		return Delimiters{Line: []string{";"}}
	case ".sql":
		return Delimiters{[]string{"--"}, []Pair{Stars}}
	case ".lua":
		return Delimiters{[]string{"--"}, []Pair{{Open: "--[[", Close: "]]"}}}
	case ".hs", ".elm":
		return Delimiters{[]string{"--"}, []Pair{{Open: "{-", Close: "-}"}}}
	case ".ps1", ".psm1":
		return Delimiters{[]string{"#"}, []Pair{{Open: "<#", Close: "#>"}}}
	case ".css":
		return Delimiters{Block: []Pair{Stars}}
	case ".md", ".markdown", ".html", ".htm", ".xml", ".svg":
		return Delimiters{Block: []Pair{Markup}}
	case ".mdx":
		return Delimiters{Block: []Pair{Markup, {Open: "{/*", Close: "*/}"}}}
	case ".vue", ".svelte", ".astro":
		return Delimiters{[]string{"//"}, []Pair{Stars, Markup}}
	case ".j2", ".jinja", ".jinja2", ".twig":
		return Delimiters{Block: []Pair{{Open: "{#", Close: "#}"}}}
	case ".erb", ".ejs":
		return Delimiters{Block: []Pair{{Open: "<%#", Close: "%>"}}}
	}
	return Delimiters{}
}
