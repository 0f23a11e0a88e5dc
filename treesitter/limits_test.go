//go:build cgo

package treesitter

import (
	"strings"
	"testing"
	"time"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/treesitter/internal/piece"
	"github.com/refcheck/ref-check/treesitter/internal/syntax"
)

func TestExtremeInput(t *testing.T) {
	times := strings.Repeat
	const slashes, hash = "\n// @ref x\nlet last;\n", "\n# @ref x\nlast = 1\n"
	for _, test := range []struct{ name, path, text, want string }{
		{"a large file divides", "a.js", times("run();\n", syntax.MaxBytes/2) + slashes, "variable last"},
		{"a line too long to parse", "a.js", "x = [" + times("1,", syntax.MaxBytes) + "];" + slashes, "none"},
		{"code below a piece too large to parse", "a.js", "run();" + times(" ", piece.Grain) + "run();\nx = [" + times("1,", syntax.MaxBytes) + "];" + slashes, "variable last"},
		{"a file too long to reach the end of", "a.py", times("run()\n\n", 2<<20) + hash, "none"},
		{"too many tokens", "a.js", times("a?", 400_000) + slashes, "none"},
		{"nested brackets", "a.js", times("{a:", 100_000) + slashes + times("}", 100_000), "none"},
		{"nesting that strings hide from the count", "a.js", times("{a:'}',b:\n", 29_000) + "/* @ref x */ 1" + times("}", 29_000), "none"},
		{"errors inside an error", "a.cc", times("a<b<(c)*d ", 500) + slashes, "statement"},
		{"nesting in Zig", "a.zig", times("(", 100_000) + "\n// @ref x\nconst last = 1;", "statement"},
		{"nested Kotlin strings", "a.kt", times(`"${`, 1100) + slashes, "none"},
		{"a long heredoc word", "a.rb", "puts <<" + times("A", 300) + hash, "none"},
		{"Kotlin strings that errors leave open", "a.kt", times("val s = \"${object : I by d {}}\"\n", 1100) + slashes, "none"},
		{"Ruby heredocs that never start", "a.rb", "puts " + times("<<AB, ", 400) + hash, "none"},
		{"shell heredocs that never start", "a.sh", times("a <<AB $(", 400) + hash, "none"},
		{"a shell heredoc word that fills the state", "a.sh", "cat <<" + times("A", 1014) + hash, "none"},
		{"nested C# strings", "a.cs", "var s = " + times(`$"{`, 300) + slashes, "none"},
		{"nested PHP heredocs", "a.php", "<?php " + times("<<<A\n{$a[", 300) + slashes, "none"},
		{"nested Python strings", "a.py", times(`f"{`, 300) + hash, "none"},
		{"a quoted heredoc word that does not end", "a.rb", "# @ref x\nfirst = 1\nputs <<'A\n" + times("a\n", 150) + "'", "none"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			file := fileOf(test.path, test.text)
			if got := describe(bindAll(file, piece.Grain, annotationsIn(file))[0]); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestAParseThatRunsOutOfTimeIsDropped(t *testing.T) {
	file := fileOf("a.js", strings.Repeat("/* ", 30_000))
	if tree := grammarOf(file).parse(file, piece.Rest(file.Text, 0), new(time.Millisecond)); tree != nil {
		tree.Close()
		t.Error("got a tree")
	}
}

func TestAPieceWithNoParseLeavesTheOthersParsed(t *testing.T) {
	file := fileOf("a.js", "// comment\n"+strings.Repeat("run();\n", piece.Grain)+"x = ["+strings.Repeat("1,", syntax.MaxBytes)+"] // comment")
	binder := attach.NewBinder(Backend(file), file)
	defer binder.Close()
	first := binder.RegionAt(0).IsComment()
	last := binder.RegionAt(len(file.Text) - 1).IsComment()
	if !first || last {
		t.Errorf("the start is parsed: %v, and the end: %v; want only the start", first, last)
	}
}

func BenchmarkBind(b *testing.B) {
	function := "function run(a) {\n" + strings.Repeat("  if (a) { step(a, 'text'); }\n", 40) + "}\n\n"
	for name, text := range map[string]string{
		"one at the end of 700 KB": strings.Repeat(function, 570) + "// @ref x\n" + function,
		"one on each function":     strings.Repeat("// @ref x\n"+function, 570),
		"20,000 orphans":           strings.Repeat("run();\n// @ref x\n\n", 20_000),
		"20,000 on one line":       "run();" + strings.Repeat("/* @ref x */", 20_000),
	} {
		b.Run(name, func(b *testing.B) {
			offsets := annotationsIn(fileOf("a.js", text))
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				bindAll(fileOf("a.js", text), piece.Grain, offsets)
			}
		})
	}
}
