package mask_test

import (
	"testing"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/treesitter/internal/mask"
)

// An example with no want must come through unchanged.
type example struct{ name, text, want string }

func check(t *testing.T, apply mask.Mask, examples []example) {
	t.Helper()
	for _, e := range examples {
		if e.want == "" {
			e.want = e.text
		}
		text := []byte(e.text + "\n")
		apply(text)
		if got := string(text); got != e.want+"\n" {
			t.Errorf("%s: got %q, want %q", e.name, got, e.want+"\n")
		}
	}
}

func TestShell(t *testing.T) {
	check(t, mask.Shell, []example{
		{"an expansion", `a=${b:-"c"} # d`, `a=${______} # d`},
		{"nested expansions", `${a:-${b}}c`, `${_______}c`},
		{"an escaped dollar", `echo "\$a"`, `echo "__a"`},
		{"an escaped backslash", `echo "\\$a"`, ""},
		{"an expansion that spans lines", "${a:-\n# b\n}", ""},
		{"an expansion with an open quote", `"${a" # b}`, ""},
		{"a plain heredoc", "cat <<E\na\nE", ""},
		{"code after a heredoc's word", "cat <<E|sort\na b\nE\n# c", "cat <__|sort\n'___'\n# c"},
		{"two heredocs", "cat <<A <<'B'\nA\nB\n# c", "cat <__ <____\n'_'\n# c"},
		{"a heredoc in a comment", "# cat <<E; a\n# b\nE", ""},
		{"a heredoc in a string", "echo 'cat <<E; a'\n# b\nE", ""},
		{"a heredoc in a heredoc", "cat <<E\ncat <<E; a\nE\n# b\nE", ""},
		{"a heredoc that does not end", "cat <<E; a\n# b", ""},
		{"a here-string", "cat <<<E; a\n# b\nE", ""},
		{"a shift", "a=$((1<<n))\n# b\nn", ""},
	})
}

func TestLuaDashes(t *testing.T) {
	check(t, mask.LuaDashes, []example{
		{"documentation", "---@param a", "--.@param a"},
		{"a long comment that is commented out", "-- --[[ a", "--...[[ a"},
		{"a long comment", "--[[ a ]]", ""},
		{"each comment", "--- a\n--- b", "--..a\n--..b"},
		{"an empty comment", "--\n-a", ""},
		{"subtraction", "a = b - -c", ""},
	})
}

func TestRubyAppends(t *testing.T) {
	check(t, mask.RubyAppends, []example{
		{"a parameter", "def f(a)\na <<b", "def f(a)\na + b"},
		{"a variable", "a = []\na <<'b'", "a = []\na + 'b'"},
		{"a method", "puts <<b", ""},
		{"another method's variable", "a = 1\ndef f\na <<b", ""},
		{"a method of a variable's name", "a = 1\nx.a <<b", ""},
		{"an assignment", "a = 1\na <<= 1", ""},
	})
}

func TestPHPHooks(t *testing.T) {
	language := &attach.Language{LineComments: []string{"//"}}
	check(t, mask.PHPHooks(language), []example{
		{"hooks", "public int $a { get; // }\n}", "public int $a        // }\n;"},
		{"a method", "public function f(int $a = 1) { g(); }", ""},
		{"a promoted parameter", "public int $a = 1) { g(); }", ""},
		{"hooks that do not close", "public int $a { get;", ""},
	})
}

func TestRewrite(t *testing.T) {
	check(t, mask.Rewrite("global", `(global) \w`, "local"), []example{
		{"each line", "global a\n  global b", "local  a\n  local  b"},
		{"the middle of a line", "-- global a", ""},
	})
}
