package source

import (
	"path"
	"strings"

	"github.com/refcheck/ref-check/internal/text/comment"
)

// DelimitersOf returns how comments are written in a file, by its name. They are empty if its language is unknown.
func DelimitersOf(name string) comment.Delimiters {
	switch LanguageOf(name) {
	case NoLanguage:
		return delimitersByName(name)
	case JavaScript, TypeScript, TSX, Rust, C, CPlusPlus, Swift, Kotlin, Java, Scala, CSharp, Zig:
		return comment.Delimiters{Line: []string{"//"}, Block: []comment.Pair{comment.Stars}}
	case PHP:
		return comment.Delimiters{Line: []string{"//", "#"}, Block: []comment.Pair{comment.Stars}}
	case Python, Ruby, Shell:
		return comment.Delimiters{Line: []string{"#"}}
	case Lua:
		return comment.Delimiters{Line: []string{"--"}, Block: []comment.Pair{{Open: "--[[", Close: "]]"}}}
	}
	return comment.Delimiters{}
}

// delimitersByName knows the files that have no Language.
func delimitersByName(name string) comment.Delimiters {
	kind := strings.ToLower(path.Ext(name))
	if kind == "" {
		kind = strings.ToLower(path.Base(name))
	}
	switch kind {
	case ".go", ".m", ".mm", ".dart", ".groovy", ".gradle", ".proto", ".sol", ".scss", ".less", ".jsonc", ".json5", ".mod":
		return comment.Delimiters{Line: []string{"//"}, Block: []comment.Pair{comment.Stars}}
	case ".tf", ".hcl":
		return comment.Delimiters{Line: []string{"//", "#"}, Block: []comment.Pair{comment.Stars}}
	case ".zsh", ".fish", ".yml", ".yaml", ".toml", ".pl", ".r", ".ex", ".exs", ".nix", ".graphql", ".bzl", ".bazel",
		".cmake", ".mk", ".conf", ".env", ".properties", ".gitignore", ".dockerfile", "dockerfile", "containerfile", "makefile", "justfile", "gemfile", "rakefile", "codeowners":
		return comment.Delimiters{Line: []string{"#"}}
	case ".ini", ".cfg":
		return comment.Delimiters{Line: []string{"#", ";"}}
	case ".clj", ".cljs", ".el", ".lisp", ".scm":
		return comment.Delimiters{Line: []string{";"}}
	case ".sql":
		return comment.Delimiters{Line: []string{"--"}, Block: []comment.Pair{comment.Stars}}
	case ".hs", ".elm":
		return comment.Delimiters{Line: []string{"--"}, Block: []comment.Pair{{Open: "{-", Close: "-}"}}}
	case ".ps1", ".psm1":
		return comment.Delimiters{Line: []string{"#"}, Block: []comment.Pair{{Open: "<#", Close: "#>"}}}
	case ".css":
		return comment.Delimiters{Block: []comment.Pair{comment.Stars}}
	case ".md", ".markdown", ".html", ".htm", ".xml", ".svg":
		return comment.Delimiters{Block: []comment.Pair{comment.Markup}}
	case ".mdx":
		return comment.Delimiters{Block: []comment.Pair{comment.Markup, {Open: "{/*", Close: "*/}"}}}
	case ".vue", ".svelte", ".astro":
		return comment.Delimiters{Line: []string{"//"}, Block: []comment.Pair{comment.Stars, comment.Markup}}
	case ".j2", ".jinja", ".jinja2", ".twig":
		return comment.Delimiters{Block: []comment.Pair{{Open: "{#", Close: "#}"}}}
	case ".erb", ".ejs":
		return comment.Delimiters{Block: []comment.Pair{{Open: "<%#", Close: "%>"}}}
	}
	return comment.Delimiters{}
}
