package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
)

const diagnosticSource = "ref-check"

// publish sends a file's diagnostics, unless it has none and had none.
func (c *checker) publish(ctx context.Context, taken *snapshot, path string) {
	var findings []*check.Finding
	for _, open := range c.sessions {
		findings = open.Findings(path)
		if len(findings) > 0 {
			break
		}
	}
	params := &protocol.PublishDiagnosticsParams{URI: taken.uri(path), Diagnostics: []protocol.Diagnostic{}}
	if before, had := c.published[path]; had && (len(findings) == 0 || before != params.URI) {
		delete(c.published, path)
		_ = c.client.PublishDiagnostics(ctx, &protocol.PublishDiagnosticsParams{URI: before, Diagnostics: params.Diagnostics}) // a failure ends the connection
	}
	if len(findings) == 0 {
		return
	}
	for _, found := range findings {
		params.Diagnostics = append(params.Diagnostics, taken.diagnostic(path, found))
	}
	delete(taken.texts, path) // thousands of files may follow
	if open, ok := taken.buffers[path]; ok {
		params.Version = protocol.NewOptional(open.version)
	}
	c.published[path] = params.URI
	_ = c.client.PublishDiagnostics(ctx, params) // as above
}

func (s *snapshot) diagnostic(path string, found *check.Finding) protocol.Diagnostic {
	diagnostic := protocol.Diagnostic{
		Range:    s.rangeIn(path, found.Span),
		Severity: protocol.DiagnosticSeverityHint,
		Code:     protocol.String(found.Rule),
		Source:   protocol.NewOptional(diagnosticSource),
		Message:  protocol.String(check.Advised([]*check.Finding{found})[0].FullMessage()),
	}
	if found.Span == (source.Span{}) {
		line := protocol.Position{Line: uint32(max(found.Line, 1) - 1)}
		diagnostic.Range = protocol.Range{Start: line, End: line}
	}
	switch found.Severity {
	case rule.Broken:
		diagnostic.Severity = protocol.DiagnosticSeverityError
	case rule.Warning:
		diagnostic.Severity = protocol.DiagnosticSeverityWarning
	case rule.Hint, rule.Off:
	}
	return diagnostic
}
