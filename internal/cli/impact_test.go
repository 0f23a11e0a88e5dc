package cli_test

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/cli"
	"github.com/refcheck/ref-check/internal/testkit"
)

func TestTheImpactOfALargeChangeFitsAComment(t *testing.T) {
	const sections = 2000
	var document strings.Builder
	for i := range sections {
		fmt.Fprintf(&document, "## Part %d\n\n%s\n\n", i, strings.Repeat("Words of the part. ", 20))
	}
	t.Chdir(testkit.Repository(t, testkit.Files{"llp/0001-a.md": document.String()}))
	comment := func(links int, flags ...string) string {
		var code, out bytes.Buffer
		for i := range links {
			fmt.Fprintf(&code, "// %s LLP 1#part-%d\nfunc F%[2]d() {}\n", annotation.Tag, i)
		}
		if err := os.WriteFile("a.go", append([]byte("package a\n\n"), code.Bytes()...), 0o600); err != nil {
			t.Fatal(err)
		}
		if status := cli.Main(append([]string{"impact", "--base=HEAD", "--format=markdown"}, flags...), cli.Streams{Out: &out, Err: &out}); status != 0 {
			t.Fatalf("exit status %d: %s", status, &out)
		}
		return out.String()
	}
	const githubLimit, link, fence = 65_536, "\n- **Added**", "```markdown"

	if text := comment(300); len(text) > githubLimit || strings.Count(text, link) != 300 || !strings.Contains(text, fence) || !strings.Contains(text, "the text of the later sections") {
		t.Errorf("300 links should all be listed, with some text; got %d in %d bytes", strings.Count(text, link), len(text))
	}
	text := comment(sections)
	if left := fmt.Sprintf("%03d links", (sections-strings.Count(text, link))%1000); len(text) > githubLimit || !strings.Contains(text, left) {
		t.Errorf("got %d bytes, which should end by saying %q: %s", len(text), left, text[len(text)-200:])
	}
	if text := comment(sections, "--full"); strings.Count(text, link) != sections || strings.Count(text, fence) != sections {
		t.Error("--full left something out")
	}
}
