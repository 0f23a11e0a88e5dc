package report

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/text/inert"
)

const homePage = "https://github.com/refcheck/ref-check"

var sarifLevels = [...]string{rule.Off: "none", rule.Hint: "note", rule.Warning: "warning", rule.Broken: "error"}

// maxSARIFResults is the most that code scanning takes. It rejects a whole run that has more.
const maxSARIFResults = 25_000

// SARIF is a check, to be written as a SARIF 2.1.0 log.
type SARIF struct {
	Version  string
	Findings []*check.Finding
	// Failures are what kept the run from being complete.
	Failures []error
	// ReadSaved returns a file's bytes, from which its lines get their fingerprints.
	ReadSaved func(name string) ([]byte, error)
}

// Omission says how many findings the log has no room for. It is empty if all fit.
func (s SARIF) Omission() string {
	if len(s.Findings) <= maxSARIFResults {
		return ""
	}
	return fmt.Sprintf("the SARIF report holds only the most severe %d of %d findings, since code scanning takes no more; --format=json has them all",
		maxSARIFResults, len(s.Findings))
}

// Write writes the log.
func (s SARIF) Write(out io.Writer) error {
	invocation := sarifInvocation{ExecutionSuccessful: len(s.Failures) == 0}
	for _, failure := range s.Failures {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"error", sarifMessage(failure.Error())})
	}
	if omission := s.Omission(); omission != "" {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"warning", sarifMessage(omission)})
	}
	run := sarifRun{
		ColumnKind:  "unicodeCodePoints",
		Results:     sarifResults{mostSevere(s.Findings, maxSARIFResults), s.ReadSaved},
		Invocations: []sarifInvocation{invocation},
	}
	run.Tool.Driver = sarifDriver{Name: "ref-check", Version: s.Version, InformationURI: homePage}
	for _, known := range rule.All() {
		// Code scanning requires all three texts.
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, sarifRule{
			ID: known.ID, Short: sarifText{known.Title}, Full: sarifText{known.Title + ". " + known.Help}, Help: sarifText{known.Help},
			Default: sarifConfiguration{Enabled: known.Severity != rule.Off, Level: sarifLevels[known.Severity]},
		})
	}
	return inert.WriteJSON(out, sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}

// mostSevere returns up to limit findings, in the order of every report.
func mostSevere(findings []*check.Finding, limit int) []*check.Finding {
	if len(findings) <= limit {
		return findings
	}
	kept := MostSevereFirst(findings)[:limit]
	check.SortFindings(kept)
	return kept
}

// sarifResults are written one at a time, so that a large report is never held whole.
type sarifResults struct {
	findings  []*check.Finding
	readSaved func(name string) ([]byte, error)
}

// MarshalJSONTo writes an empty list for no findings, which code scanning reads as "all alerts are fixed".
func (r sarifResults) MarshalJSONTo(encoder *jsontext.Encoder) error {
	ruleIndexes := map[rule.ID]int{}
	for i, known := range rule.All() {
		ruleIndexes[known.ID] = i
	}
	if err := encoder.WriteToken(jsontext.BeginArray); err != nil {
		return err
	}
	seen := fingerprints{}
	lines := lineHasher{readSaved: r.readSaved}
	for _, found := range r.findings {
		err := json.MarshalEncode(encoder, &sarifResult{
			RuleID: found.Rule, RuleIndex: ruleIndexes[found.Rule], Level: sarifLevels[found.Severity],
			Message:      sarifMessage(found.FullMessage()),
			Locations:    []sarifLocation{locationOf(found)},
			Fingerprints: sarifFingerprints{Reference: seen.next(found), Line: lines.hashAt(found.Place)},
		})
		if err != nil {
			return err
		}
	}
	return encoder.WriteToken(jsontext.EndArray)
}

// In a message, square brackets make a link and braces a placeholder (SARIF 3.11.5 and 3.11.6).
var sarifEscapes = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func sarifMessage(text string) sarifText { return sarifText{sarifEscapes.Replace(text)} }

func locationOf(found *check.Finding) sarifLocation {
	var location sarifLocation
	// A colon in the first segment would read as a scheme.
	uri := strings.ReplaceAll((&url.URL{Path: found.File}).EscapedPath(), ":", "%3A")
	location.Physical.Artifact = sarifArtifact{uri, "%SRCROOT%"}
	location.Physical.Region = sarifRegion{found.Line, found.Column, found.EndLine, found.EndColumn}
	if construct := found.Construct; construct != nil {
		location.Logical = []sarifLogicalLocation{{construct.Name, logicalKind(construct.Kind)}}
	}
	return location
}

// logicalKind maps to the kinds that SARIF 3.33.7 lists.
func logicalKind(kind attach.ConstructKind) string {
	switch kind {
	case attach.Function, attach.Macro, attach.Test:
		return "function"
	case attach.Method, attach.Field, attach.Variant, attach.Property:
		return "member"
	case attach.Constant, attach.Variable:
		return "variable"
	case attach.Module, attach.Import:
		return "module"
	case attach.Type:
	}
	return "type"
}
