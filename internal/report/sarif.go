package report

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"
	"net/url"
	"strconv"
	"strings"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/text/inert"
)

const homePage = "https://github.com/refcheck/ref-check"

var sarifLevels = [...]string{rule.Off: "none", rule.Hint: "note", rule.Warning: "warning", rule.Broken: "error"}

// SARIF writes findings as a SARIF 2.1.0 log. Failures are what kept the run from being complete.
func SARIF(out io.Writer, version string, findings []check.Finding, failures []error) error {
	run := sarifRun{
		ColumnKind:  "unicodeCodePoints",
		Results:     findings,
		Invocations: []sarifInvocation{{ExecutionSuccessful: len(failures) == 0}},
	}
	for _, failure := range failures {
		run.Invocations[0].Notifications = append(run.Invocations[0].Notifications, sarifNotification{"error", sarifMessage(failure.Error())})
	}
	run.Tool.Driver = sarifDriver{Name: "ref-check", Version: version, InformationURI: homePage}
	for _, known := range rule.All() {
		// Code scanning requires all three texts.
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, sarifRule{
			ID: known.ID, Short: sarifText{known.Title}, Full: sarifText{known.Title + ". " + known.Help}, Help: sarifText{known.Help},
			Default: sarifConfiguration{Enabled: known.Severity != rule.Off, Level: sarifLevels[known.Severity]},
		})
	}
	return inert.WriteJSON(out, sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}

// sarifResults are written one at a time, so that a large report is never held whole.
type sarifResults []check.Finding

// MarshalJSONTo writes an empty list for no findings, which code scanning reads as "all alerts are fixed".
func (findings sarifResults) MarshalJSONTo(encoder *jsontext.Encoder) error {
	ruleIndexes := map[rule.ID]int{}
	for i, known := range rule.All() {
		ruleIndexes[known.ID] = i
	}
	if err := encoder.WriteToken(jsontext.BeginArray); err != nil {
		return err
	}
	repeats := map[string]int{}
	for i := range findings {
		found := &findings[i]
		identity := identityOf(found)
		repeats[identity]++
		err := json.MarshalEncode(encoder, &sarifResult{
			RuleID: found.Rule, RuleIndex: ruleIndexes[found.Rule], Level: sarifLevels[found.Severity],
			Message:      sarifMessage(found.FullMessage()),
			Locations:    []sarifLocation{locationOf(found)},
			Fingerprints: sarifFingerprints{identity + ":" + strconv.Itoa(repeats[identity])},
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

// identityOf leaves out line numbers, so that an alert survives edits elsewhere in its file.
func identityOf(found *check.Finding) string {
	parts := []string{string(found.Rule), found.File, found.Target, found.Anchor}
	if found.Construct != nil {
		parts = append(parts, found.Construct.Name)
	}
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:8])
}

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
