package hosttest

import (
	"os"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

func rewrite(script *testscript.TestScript, names []string, change func(string) string) {
	for _, name := range names {
		script.Check(os.WriteFile(script.MkAbs(name), []byte(change(script.ReadFile(name))), 0o666))
	}
}

// crlf gives files Windows line ends.
func crlf(script *testscript.TestScript, _ bool, names []string) {
	rewrite(script, names, strings.NewReplacer("\n", "\r\n").Replace)
}

// bom starts files with a byte order mark.
func bom(script *testscript.TestScript, _ bool, names []string) {
	rewrite(script, names, func(text string) string { return "\uFEFF" + text })
}

// capture puts the last command's output in a variable, and in place of $NAME in any files: "capture NAME [FILE…]".
func capture(script *testscript.TestScript, _ bool, args []string) {
	value := strings.TrimSpace(script.ReadFile("stdout"))
	script.Setenv(args[0], value)
	rewrite(script, args[1:], strings.NewReplacer("$"+args[0], value).Replace)
}
