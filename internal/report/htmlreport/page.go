// Package htmlreport writes a check as one self-contained page.
//
// The repository's text never becomes markup: it travels as compressed JSON, and the page's script puts it into text nodes.
// The JSON is cut into chunks that are unpacked only when shown, so the page opens as fast for a large repository as for a small one.
package htmlreport

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html"
	"io"
	"strings"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/refmap"
	"github.com/refcheck/ref-check/internal/report"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/text/inert"
)

//go:embed assets
var assets embed.FS

// Report is what there is to show.
type Report struct {
	Title, Version string
	// Scope says which findings are left out, if any are.
	Scope     string
	Workspace *project.Workspace
	Backends  []attach.Backend
	// Result must hold every reference, bound.
	Result *check.Result
}

// Write writes the page.
func (r Report) Write(out io.Writer) error {
	buffered := bufio.NewWriterSize(out, 64<<10) // keeps its first failure for Flush to return
	head, tail, _ := strings.Cut(asset("page.html"), "{{chunks}}")
	style, script := asset("page.css"), asset("dom.js", "chunks.js", "code.js", "findings.js", "search.js", "map.js", "document.js", "main.js")
	fill := strings.NewReplacer(append(r.totals(),
		"{{title}}", html.EscapeString(inert.Line(r.Title)), "{{version}}", html.EscapeString(r.Version),
		"{{style}}", style, "{{style-hash}}", hash(style), "{{script}}", script, "{{script-hash}}", hash(script))...)
	_, _ = fill.WriteString(buffered, head)

	chunks := &chunkWriter{out: buffered}
	sources := r.writeSources(chunks)
	documents := refmap.Documents(r.Workspace, r.Result, ".")
	chunks.write("findings", r.findings(sources, documents))
	chunks.write("map", writeDocuments(chunks, sources, documents))

	_, _ = fill.WriteString(buffered, tail)
	return cmp.Or(chunks.err, buffered.Flush())
}

// totals are in the markup, so that they can be read where scripts are blocked.
func (r Report) totals() []string {
	result := r.Result
	counts := report.CountBySeverity(result.Findings)
	broken := counts[rule.Broken]
	tone, verdict := "broken", report.Count(broken, "finding")+" must be fixed"
	switch {
	case len(result.Unreadable) > 0:
		verdict = "The check is incomplete"
	case broken == 0 && r.Scope != "":
		tone, verdict = "clean", "Nothing new is broken"
	case broken == 0:
		tone, verdict = "clean", "Nothing is broken"
	}
	return []string{
		"{{verdict}}", verdict, "{{tone}}", tone, "{{extent}}", extent(result),
		"{{scope}}", html.EscapeString(inert.Line(r.Scope)),
		"{{broken}}", report.Number(broken), "{{warning}}", report.Number(counts[rule.Warning]), "{{hint}}", report.Number(counts[rule.Hint]),
	}
}

// extent counts references, where the tiles count findings.
func extent(result *check.Result) string {
	clean := result.Counts[rule.Off]
	text := fmt.Sprintf("%s in %s: %s clean, %s with findings", report.Count(result.Total(), "reference"), report.Count(result.FilesCiting, "file"),
		report.Number(clean), report.Number(result.Total()-clean-result.Unchecked))
	if result.Unchecked > 0 {
		text += ", " + report.Number(result.Unchecked) + " unchecked"
	}
	return text
}

func asset(names ...string) string {
	var joined strings.Builder
	for _, name := range names {
		text, _ := assets.ReadFile("assets/" + name) // embedded
		joined.Write(text)
	}
	// A browser hashes inline code after it has turned CRLF, which a checkout may have, into LF.
	return strings.ReplaceAll(joined.String(), "\r\n", "\n")
}

// hash is how the Content-Security-Policy names the one script and the one style sheet that may run.
func hash(code string) string {
	sum := sha256.Sum256([]byte(code))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
