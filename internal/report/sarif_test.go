package report_test

import (
	"bytes"
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/report"
	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
)

func findingsAt(line int) []*check.Finding {
	broken := &check.Finding{
		Rule: rule.MissingFile, Severity: rule.Broken, Target: "a.md", Message: "see [this](https://example.com) {0}",
		File: "c: d/é#1.go", Line: line, Column: 4, EndLine: line + 1, EndColumn: 9,
		Construct: &attach.Construct{Kind: attach.Method, Name: "Server.Start", Line: line + 2},
	}
	return []*check.Finding{broken, broken, {Rule: rule.MissingParent, Severity: rule.Hint, Place: source.FileStart("b.md"), Message: "m"}}
}

func sarif(t *testing.T, findings []*check.Finding, failures ...error) string {
	var out bytes.Buffer
	readSaved := func(string) ([]byte, error) { return []byte("a\nb\nc\n"), nil }
	log := report.SARIF{Version: "v1.0.0", Findings: findings, Failures: failures, ReadSaved: readSaved}
	if err := log.Write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestSARIFKeepsTextAsText(t *testing.T) {
	log := sarif(t, findingsAt(3))
	for _, want := range []string{
		`"uri":"c%3A%20d/%C3%A9%231.go"`, `"text":"see \\[this\\](https://example.com) {{0}}"`,
		`"fullyQualifiedName":"Server.Start"`, `"startLine":3,"startColumn":4,"endLine":4,"endColumn":9`, `"level":"note"`,
	} {
		if !strings.Contains(log, want) {
			t.Errorf("the log lacks %s", want)
		}
	}
	if !strings.Contains(sarif(t, nil), `"results":[]`) {
		t.Error("no findings is not an empty list")
	}
}

func TestFingerprintsAreDistinctAndSurviveMovedLines(t *testing.T) {
	fingerprint := regexp.MustCompile(`"reference/v1":"[^"]+"`)
	before, after := fingerprint.FindAllString(sarif(t, findingsAt(3)), -1), fingerprint.FindAllString(sarif(t, findingsAt(40)), -1)
	if !slices.Equal(before, after) || len(slices.Compact(before)) != 3 {
		t.Errorf("%q became %q", before, after)
	}
}

func TestSARIFKeepsTheMostSevereOfTooManyFindings(t *testing.T) {
	broken, hint := findingsAt(3)[0], findingsAt(3)[2]
	full := slices.Repeat([]*check.Finding{hint}, 25_000)
	if omission := (report.SARIF{Findings: full}).Omission(); omission != "" {
		t.Errorf("all fit, but: %s", omission)
	}
	log := sarif(t, append(full, broken))
	if got := strings.Count(log, `"ruleId"`); got != 25_000 {
		t.Errorf("got %d results", got)
	}
	for _, want := range []string{`"ruleId":"missing-file"`, "25000 of 25001 findings", `"executionSuccessful":true`} {
		if !strings.Contains(log, want) {
			t.Errorf("the log lacks %s", want)
		}
	}
}

// The schema is not part of this repository.
func TestSARIFPassesTheSchema(t *testing.T) {
	const schemaFile = "../../../shared/data/sarif-schema-2.1.0.json"
	if _, err := os.Stat(schemaFile); err != nil {
		t.Skip(err)
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(schemaFile)
	if err != nil {
		t.Fatal(err)
	}
	for _, log := range []string{sarif(t, nil), sarif(t, findingsAt(3), errors.New("cannot read x"))} {
		instance, err := jsonschema.UnmarshalJSON(strings.NewReader(log))
		if err == nil {
			err = schema.Validate(instance)
		}
		if err != nil {
			t.Error(err)
		}
	}
}
