package comment

import (
	"path"
	"strings"
)

// Delimiters is how the comments of a language are written.
type Delimiters struct {
	// Line holds what opens a comment that ends with its line.
	Line []string
	// Block holds pairs of an opener and its closer.
	Block [][2]string
}

// DelimitersOf returns those of a file, by its name. They are empty if its language is unknown.
func DelimitersOf(name string) Delimiters {
	kind := strings.ToLower(path.Ext(name))
	if kind == "" {
		kind = strings.ToLower(path.Base(name))
	}
	stars, markup := [2]string{"/*", "*/"}, [2]string{"<!--", "-->"}
	switch kind {
	case ".go", ".rs", ".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx",
		".m", ".mm", ".swift", ".kt", ".kts", ".java", ".scala", ".cs", ".zig", ".dart", ".groovy", ".gradle", ".proto", ".sol", ".scss", ".less", ".jsonc", ".json5", ".mod":
		return Delimiters{[]string{"//"}, [][2]string{stars}}
	case ".php", ".tf", ".hcl":
		return Delimiters{[]string{"//", "#"}, [][2]string{stars}}
	case ".py", ".pyi", ".rb", ".sh", ".bash", ".zsh", ".fish", ".yml", ".yaml", ".toml", ".pl", ".r", ".ex", ".exs", ".nix", ".graphql", ".bzl", ".bazel",
		".cmake", ".mk", ".conf", ".env", ".properties", ".gitignore", ".dockerfile", "dockerfile", "containerfile", "makefile", "justfile", "gemfile", "rakefile", "codeowners":
		return Delimiters{Line: []string{"#"}}
	case ".ini", ".cfg":
		return Delimiters{Line: []string{"#", ";"}}
	case ".clj", ".cljs", ".el", ".lisp", ".scm":
		return Delimiters{Line: []string{";"}}
	case ".sql":
		return Delimiters{[]string{"--"}, [][2]string{stars}}
	case ".lua":
		return Delimiters{[]string{"--"}, [][2]string{{"--[[", "]]"}}}
	case ".hs", ".elm":
		return Delimiters{[]string{"--"}, [][2]string{{"{-", "-}"}}}
	case ".ps1", ".psm1":
		return Delimiters{[]string{"#"}, [][2]string{{"<#", "#>"}}}
	case ".css":
		return Delimiters{Block: [][2]string{stars}}
	case ".md", ".markdown", ".html", ".htm", ".xml", ".svg":
		return Delimiters{Block: [][2]string{markup}}
	case ".mdx":
		return Delimiters{Block: [][2]string{markup, {"{/*", "*/}"}}}
	case ".vue", ".svelte", ".astro":
		return Delimiters{[]string{"//"}, [][2]string{stars, markup}}
	case ".j2", ".jinja", ".jinja2", ".twig":
		return Delimiters{Block: [][2]string{{"{#", "#}"}}}
	case ".erb", ".ejs":
		return Delimiters{Block: [][2]string{{"<%#", "%>"}}}
	}
	return Delimiters{}
}
